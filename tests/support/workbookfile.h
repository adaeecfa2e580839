#pragma once

#include <QList>
#include <QMap>

namespace starwright {

/// An xlsx file, put together from the XML of its parts.
struct TestWorkbook
{
    struct Sheet
    {
        QByteArray name;
        /// What stands in `sheetData`.
        QByteArray rows;
    };

    QByteArray bytes() const;

    QList<Sheet> sheets;
    /// The `si` elements.
    QByteArray sharedStrings;
    /// The formats of the styles from 1 on, each a built-in one's number or a code.
    QByteArrayList formats;
    bool isFrom1904 = false;
    /// Parts that take the place of those made from the rest.
    QMap<QString, QByteArray> parts;
};

/// A row for each line and a cell for each piece between bars, without those that are empty. A piece is a
/// number, perhaps with its style as in `46085@1`, or XML, or else text.
QByteArray sheetRows(const QByteArray &table);

} // namespace starwright
