#include "ui/diagram/layout/grid.h"

#include "ui/diagram/layout/longestpaths.h"

#include <numeric>

namespace starwright::diagram {

namespace {

constexpr int rowGap = 24;
constexpr int passageGap = 16;

/// Numbers the slots so that each connected group has a range of its own, which keeps groups apart.
QList<int> numberedByGroup(const Grid &grid)
{
    QList<int> numbers(grid.places.size(), -1);
    int next = 0;
    for (int start = 0; start < grid.places.size(); ++start) {
        QList<int> pending{start};
        while (!pending.isEmpty()) {
            const int slot = pending.takeLast();
            if (numbers[slot] >= 0)
                continue;
            numbers[slot] = next++;
            const QList<int> neighbours = grid.places[slot].before + grid.places[slot].after;
            std::copy(neighbours.rbegin(), neighbours.rend(), std::back_inserter(pending));
        }
    }
    return numbers;
}

/// Sorts a column by the mean number of each slot's neighbours, then deals its numbers out again.
void sortColumn(GridColumn &column, const Grid &grid, QList<int> Slot::*side, QList<int> &numbers)
{
    struct Entry
    {
        double mean;
        int number;
        int slot;
    };
    QList<Entry> entries;
    QList<int> dealt;
    for (const int slot : std::as_const(column.members)) {
        const QList<int> &neighbours = grid.places[slot].*side;
        double sum = 0;
        for (const int neighbour : neighbours)
            sum += numbers[neighbour];
        entries.append({neighbours.isEmpty() ? numbers[slot] : sum / neighbours.size(), numbers[slot], slot});
        dealt.append(numbers[slot]);
    }
    std::sort(entries.begin(), entries.end(), [](const Entry &a, const Entry &b) {
        return std::tie(a.mean, a.number) < std::tie(b.mean, b.number);
    });
    std::sort(dealt.begin(), dealt.end());
    for (int row = 0; row < entries.size(); ++row) {
        column.members[row] = entries[row].slot;
        numbers[entries[row].slot] = dealt[row];
    }
}

/// Among the edges that reach two slots from one side, if the first is above the second.
int crossingsOf(const QList<int> &upper, const QList<int> &lower, const QList<int> &numbers)
{
    int count = 0;
    for (const int a : upper) {
        for (const int b : lower)
            count += int(numbers[a] > numbers[b]);
    }
    return count;
}

/// Moves each slot up past its neighbours for as long as that saves crossings.
void siftColumn(GridColumn &column, const Grid &grid, QList<int> &numbers)
{
    const auto crossings = [&](int upper, int lower) {
        return crossingsOf(grid.places[upper].before, grid.places[lower].before, numbers)
               + crossingsOf(grid.places[upper].after, grid.places[lower].after, numbers);
    };
    QList<int> &members = column.members;
    for (int start = 1; start < members.size(); ++start) {
        for (int row = start;
             row > 0 && crossings(members[row], members[row - 1]) < crossings(members[row - 1], members[row]);
             --row) {
            std::swap(numbers[members[row]], numbers[members[row - 1]]);
            members.swapItemsAt(row, row - 1);
        }
    }
}

qsizetype crossingsIn(const Grid &grid, const QList<int> &numbers)
{
    qsizetype count = 0;
    for (const GridColumn &column : grid.columns) {
        std::vector<int> ends;
        for (const int slot : column.members) {
            for (const int next : grid.places[slot].after)
                count += ends.end() - std::ranges::upper_bound(ends, numbers[next]);
            for (const int next : grid.places[slot].after)
                ends.insert(std::ranges::upper_bound(ends, numbers[next]), numbers[next]);
        }
    }
    return count;
}

/// Sweeps to and fro, and keeps the order with the fewest crossings. It returns the slots' numbers.
QList<int> untangle(Grid &grid)
{
    constexpr int mostSweeps = 12;
    QList<int> numbers = numberedByGroup(grid);
    QList<int> bestNumbers;
    QList<GridColumn> bestColumns;
    qsizetype fewest = -1;
    for (int sweep = 0; sweep < mostSweeps && fewest != 0; ++sweep) {
        const bool isForward = sweep % 2 == 0;
        for (qsizetype i = 0; i < grid.columns.size(); ++i)
            sortColumn(grid.columns[isForward ? i : grid.columns.size() - 1 - i], grid,
                       isForward ? &Slot::before : &Slot::after, numbers);
        for (GridColumn &column : grid.columns)
            siftColumn(column, grid, numbers);
        if (const qsizetype count = crossingsIn(grid, numbers); fewest < 0 || count < fewest)
            std::tie(fewest, bestNumbers, bestColumns) = std::tie(count, numbers, grid.columns);
    }
    grid.columns = bestColumns;
    return bestNumbers;
}

/// For each slot, the first of the straight line that it lies on. A slot joins the line of its middle
/// predecessor unless that would cross another line (after Brandes and Köpf).
QList<int> straightLines(const Grid &grid, const QList<int> &numbers)
{
    QList<int> lines(grid.places.size());
    std::iota(lines.begin(), lines.end(), 0);
    for (const GridColumn &column : grid.columns) {
        int lastJoined = -1;
        for (const int slot : column.members) {
            QList<int> before = grid.places[slot].before;
            std::sort(before.begin(), before.end(), [&](int a, int b) { return numbers[a] < numbers[b]; });
            const auto free =
                std::find_if(before.begin() + std::max<qsizetype>(0, before.size() - 1) / 2, before.end(),
                             [&](int each) { return numbers[each] > lastJoined; });
            if (free != before.end()) {
                lines[slot] = lines[*free];
                lastJoined = numbers[*free];
            }
        }
    }
    return lines;
}

} // namespace

void settleRows(Grid &grid)
{
    const QList<int> numbers = untangle(grid);
    const QList<int> lines = straightLines(grid, numbers);
    QList<int> least(grid.places.size());
    QList<Distance> distances;
    for (const GridColumn &column : std::as_const(grid.columns)) {
        for (int row = 0; row < column.members.size(); ++row) {
            const int line = lines[column.members[row]];
            const Slot &slot = grid.places[column.members[row]];
            least[line] = std::max(least[line], slot.above);
            if (row == 0)
                continue;
            const Slot &upper = grid.places[column.members[row - 1]];
            const int gap = upper.below > 0 && slot.above > 0 ? rowGap : passageGap;
            distances.append({lines[column.members[row - 1]], line, upper.below + gap + slot.above});
        }
    }
    const QList<int> heights = longestPaths(least, distances);
    for (int slot = 0; slot < grid.places.size(); ++slot)
        grid.places[slot].y = heights[lines[slot]];
}

} // namespace starwright::diagram
