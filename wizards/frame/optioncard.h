#pragma once

#include "ui/theme/looks.h"

#include <QWidget>

class QRadioButton;

namespace starwright {

class Label;

/// A radio button as a card, with a sentence on what choosing it means. A click anywhere chooses it.
class OptionCard : public QWidget
{
    Q_OBJECT

public:
    /// Put the cards' buttons into a `QButtonGroup`.
    OptionCard(const QString &title, const QString &sentence, const Look &look);

    QRadioButton &button() const { return *m_button; }
    void setSentence(const QString &sentence);

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QRadioButton *m_button;
    Label *m_meaning;
};

} // namespace starwright
