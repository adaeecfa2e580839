#pragma once

class QWidget;

namespace starwright {

/// The version, and the notices that come with what the program includes.
void showAbout(QWidget *parent);

} // namespace starwright
