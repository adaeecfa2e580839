#include "ui/diagram/layout/tracks.h"

#include <QMap>
#include <QSet>

#include <climits>

namespace starwright::diagram {

namespace {

struct Bundle
{
    QList<int> crossings;
    int top = INT_MAX;
    int bottom = INT_MIN;
    int fromY = 0;
    int descent = 0;
    int track = 0;

    /// Of two that rise, the upper turns first; of two that fall, the lower. Then they do not cross.
    std::pair<bool, int> turn() const { return {descent > 0, descent > 0 ? -fromY : fromY}; }
};

} // namespace

QList<int> tracksFor(const QList<Crossing> &crossings)
{
    QMap<std::pair<int, int>, QSet<int>> ends;
    for (const Crossing &crossing : crossings)
        ends[{crossing.kind, crossing.fromY}].insert(crossing.toY);

    QMap<std::tuple<int, bool, int>, Bundle> byPoint;
    for (int i = 0; i < crossings.size(); ++i) {
        const auto [fromY, toY, kind] = crossings[i];
        if (fromY == toY)
            continue;
        const bool fansOut = ends[{kind, fromY}].size() > 1;
        Bundle &bundle = byPoint[{kind, fansOut, fansOut ? fromY : toY}];
        bundle.crossings.append(i);
        bundle.top = std::min({bundle.top, fromY, toY});
        bundle.bottom = std::max({bundle.bottom, fromY, toY});
        bundle.fromY = fromY;
        bundle.descent += toY - fromY;
    }
    QList<Bundle> bundles = byPoint.values();
    std::stable_sort(bundles.begin(), bundles.end(),
                     [](const Bundle &a, const Bundle &b) { return a.turn() < b.turn(); });

    QList<int> tracks(crossings.size());
    for (auto bundle = bundles.begin(); bundle != bundles.end(); ++bundle) {
        for (auto earlier = bundles.begin(); earlier != bundle; ++earlier) {
            if (earlier->top <= bundle->bottom && bundle->top <= earlier->bottom)
                bundle->track = std::max(bundle->track, earlier->track + 1);
        }
        for (const int crossing : std::as_const(bundle->crossings))
            tracks[crossing] = bundle->track;
    }
    return tracks;
}

} // namespace starwright::diagram
