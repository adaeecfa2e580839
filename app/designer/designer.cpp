#include "app/designer/designer.h"

#include "app/designer/mainwindow.h"
#include "app/designer/preferences.h"
#include "ui/theme/icons.h"

#include <QApplication>

namespace starwright {

int runDesigner(const QString &projectPath)
{
    theme::apply(Preferences().appearance());
    QApplication::setWindowIcon(theme::icon("star-fill", Token::Accent).pixmap(128));
    MainWindow window;
    if (!projectPath.isEmpty())
        window.openProject(projectPath);
    window.show();
    return QApplication::exec();
}

} // namespace starwright
