#pragma once

#include <QHash>
#include <QList>
#include <QString>

namespace starwright {

/// The name of an object or column. It keeps its spelling and compares ignoring case.
class Name
{
public:
    Name() = default;
    Name(QString text) : m_text(std::move(text)) {}
    Name(const char *text) : m_text(QString::fromUtf8(text)) {}

    const QString &text() const { return m_text; }
    bool isEmpty() const { return m_text.isEmpty(); }

    /// What stands before the first dot of `Schema.Name`; empty without a dot.
    QString schema() const { return m_text.contains(u'.') ? m_text.section(u'.', 0, 0) : QString(); }
    /// What stands after the first dot; all of it without a dot.
    QString local() const { return m_text.mid(m_text.indexOf(u'.') + 1); }

    friend bool operator==(const Name &a, const Name &b)
    {
        return a.m_text.size() == b.m_text.size() && a.m_text.compare(b.m_text, Qt::CaseInsensitive) == 0;
    }
    friend bool operator<(const Name &a, const Name &b)
    {
        return a.m_text.compare(b.m_text, Qt::CaseInsensitive) < 0;
    }
    friend size_t qHash(const Name &name, size_t seed = 0) { return qHash(name.m_text.toCaseFolded(), seed); }

private:
    QString m_text;
};

using Names = QList<Name>;

QStringList texts(const Names &names);
/// The names separated by commas, for a message.
QString listed(const Names &names);
/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
Name unusedName(const Name &wanted, const Names &taken);
/// The candidate that `mistyped` most likely stands for; empty if none is close.
Name nearestName(const Name &mistyped, const Names &candidates);

/// The item of a list that has this name, or null.
template<class T>
const T *findNamed(const QList<T> &items, const Name &name)
{
    for (const T &item : items) {
        if (item.name == name)
            return &item;
    }
    return nullptr;
}

template<class T>
Names namesOf(const QList<T> &items)
{
    Names names;
    for (const T &item : items)
        names.append(item.name);
    return names;
}

} // namespace starwright
