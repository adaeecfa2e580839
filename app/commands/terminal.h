#pragma once

#include <QStringList>

namespace starwright::commands {

/// One line of text with its control characters spelled out, so that none can steer a terminal.
QString visible(const QString &text);
/// The same for text that is meant to have several lines, each behind `indent`.
QStringList visibleLines(const QString &text, const QString &indent);

/// Each writes one line, made visible.
void printOutput(const QString &line);
void printError(const QString &line);

/// Rows in aligned columns. Those from `firstNumber` on are aligned to the right.
QStringList alignedRows(const QList<QStringList> &rows, qsizetype firstNumber);
/// Text broken between words, to suit a help page.
QStringList wrapped(const QString &text, qsizetype width);

/// Replaces the line on which standard error stands, if that is a terminal. Empty text clears it.
void showStatusLine(const QString &text);

} // namespace starwright::commands
