#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace starwright {

/// Asks for a note's text. Unless it is cancelled, `take` gets that text, which is empty to delete the note.
void openNoteDialog(const QString &text, QWidget *parent, const std::function<void(const QString &)> &take);

} // namespace starwright
