#include "app/designer/paletteentries.h"

#include "ui/document/document.h"

#include <QMenu>

namespace starwright {
namespace {

void addMenuEntries(QList<PaletteEntry> &entries, const QWidget &menu, const QString &place)
{
    for (QAction *action : menu.actions()) {
        const QString title = action->iconText().section(u'\t', 0, 0).remove(u'…');
        if (QMenu *inner = action->menu(); inner && action->isEnabled()) {
            // Some menus fill and enable their items only now.
            emit inner->aboutToShow();
            addMenuEntries(entries, *inner, title);
        } else if (action->isVisible() && !action->isSeparator()) {
            entries.append({title, place, action});
        }
    }
}

enum class Likeness { Whole, Start, WordStart, Inside, Letters, WithPlace, None };

bool hasLettersInOrder(const QString &text, const QString &word)
{
    qsizetype at = -1;
    return std::ranges::all_of(word, [&](QChar letter) {
        at = text.indexOf(letter, at + 1, Qt::CaseInsensitive);
        return at >= 0;
    });
}

Likeness likenessOf(const PaletteEntry &entry, const QString &word)
{
    const QString &title = entry.title;
    const qsizetype at = title.indexOf(word, 0, Qt::CaseInsensitive);
    if (at == 0)
        return title.size() == word.size() ? Likeness::Whole : Likeness::Start;
    if (at > 0)
        return title[at - 1].isLetter() && !title[at].isUpper() ? Likeness::Inside : Likeness::WordStart;
    if (hasLettersInOrder(title, word))
        return Likeness::Letters;
    return (entry.place + u'.' + title).contains(word, Qt::CaseInsensitive) ? Likeness::WithPlace
                                                                            : Likeness::None;
}

} // namespace

QList<PaletteEntry> paletteEntries(const QWidget &menuBar, const Document &document)
{
    QList<PaletteEntry> entries;
    QList<PaletteEntry> columnEntries;
    addMenuEntries(entries, menuBar, {});
    for (const Object &object : document.project().objects()) {
        const ObjectRef ref = refOf(object);
        if (ref.kind == ObjectKind::Project || ref.kind == ObjectKind::Test)
            continue;
        const bool isLoad = ref.kind == ObjectKind::Load;
        entries.append(
            {isLoad ? ref.name.text() : ref.name.local(), isLoad ? QString() : ref.name.schema(), {}, ref});
        const Columns columns = ref.kind == ObjectKind::Source  ? std::get<Source>(object).columns
                                : ref.kind == ObjectKind::Table ? std::get<Table>(object).columns
                                : isLoad                        ? Columns()
                                                                : document.analysis().columns.value(ref.name);
        for (qsizetype i = 0; i < columns.size(); ++i)
            columnEntries.append(
                {columns[i].name.text(), ref.name.text(), {}, ref, QString("columns[%1].name").arg(i)});
    }
    return entries + columnEntries;
}

QList<PaletteEntry> bestEntries(const QList<PaletteEntry> &entries, const QString &words,
                                const QStringList &recent)
{
    constexpr size_t mostEntries = 100;
    const QStringList wanted = words.split(u' ', Qt::SkipEmptyParts);
    // The unlikeness, how long ago it was used, whether it is disabled, and its place.
    std::vector<std::tuple<int, size_t, bool, qsizetype>> ranks;
    for (qsizetype i = 0; i < entries.size(); ++i) {
        const PaletteEntry &entry = entries[i];
        int unlikeness = 0;
        const bool matches = std::ranges::all_of(wanted, [&](const QString &word) {
            const Likeness likeness = likenessOf(entry, word);
            unlikeness += int(likeness);
            return likeness != Likeness::None;
        });
        if (matches)
            ranks.emplace_back(unlikeness, recent.indexOf(entry.key()),
                               entry.action && !entry.action->isEnabled(), i);
    }
    std::ranges::sort(ranks);
    ranks.resize(std::min(ranks.size(), mostEntries));
    QList<PaletteEntry> best;
    for (const auto &rank : ranks)
        best.append(entries[std::get<3>(rank)]);
    return best;
}

} // namespace starwright
