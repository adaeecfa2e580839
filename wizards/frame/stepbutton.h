#pragma once

#include <QAbstractButton>

namespace starwright {

/// One entry of a wizard's list of steps: its number or a check, its title and its answer.
class StepButton : public QAbstractButton
{
    Q_OBJECT

public:
    enum class State { Done, Current, Ahead };

    StepButton(int number, const QString &title);

    void setState(State state, const QString &answer, bool isLast);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    int m_number;
    State m_state = State::Ahead;
    bool m_isLast = false;
};

} // namespace starwright
