#pragma once

#include <QObject>

namespace starwright {

/// Saved passwords belong to no project, so no edit announces them.
class SavedPasswords : public QObject
{
    Q_OBJECT

public:
    static SavedPasswords &instance();

signals:
    void changed();
};

} // namespace starwright
