#pragma once

#include <QString>

namespace starwright {

/// A row's value as a message can show it: on one line, and cut after so many characters.
inline QString excerptOf(const QString &value, qsizetype mostCharacters)
{
    QString shown = value.size() > mostCharacters ? value.left(mostCharacters) + "…" : value;
    for (QChar &c : shown) {
        if (c.category() == QChar::Other_Control)
            c = QChar::ReplacementCharacter;
    }
    return shown;
}

} // namespace starwright
