#pragma once

#include "model/problem.h"

#include <QLayout>
#include <QWidget>

namespace starwright {

/// One step of a wizard. It keeps its answers for as long as the wizard is open.
class WizardPage : public QWidget
{
    Q_OBJECT

public:
    virtual QString title() const = 0;
    /// The sentence under the title.
    virtual QString purpose() const = 0;
    /// What the list of steps shows, once the page has been reached.
    virtual QString answer() const { return {}; }
    /// An error keeps the wizard from going on; a warning does not.
    virtual Problems problems() const = 0;
    /// What has yet to happen before the wizard can go on, where that is nobody's fault.
    virtual QString pending() const { return {}; }
    /// Whether closing the wizard would lose more than a few clicks.
    virtual bool hasUnsavedWork() const { return false; }

    /// Called each time that the page comes into view.
    virtual void enter() {}
    /// Takes in text that is still being typed.
    virtual void finishEditing() {}

    /// The least that it needs, so that a page scrolls only once its grids can shrink no more.
    int heightForWidth(int width) const override { return layout()->totalMinimumHeightForWidth(width); }

signals:
    /// Any of the answers above may have changed.
    void changed();
};

} // namespace starwright
