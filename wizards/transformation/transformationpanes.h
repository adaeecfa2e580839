#pragma once

#include "model/name.h"

#include <QWidget>

class QCheckBox;
class QPushButton;
class QScrollArea;
class QTabWidget;
class QToolButton;

namespace starwright {

class JoinCanvas;
class ObjectList;
class Remark;
class RowPreview;
class SqlEditor;
class TransformationDraft;

/// The objects to read, the editor that suits the draft's type, its SQL and a preview.
class TransformationPanes : public QWidget
{
    Q_OBJECT

public:
    explicit TransformationPanes(TransformationDraft &draft);

    RowPreview &preview() const { return *m_preview; }
    void finishEditing();

signals:
    void conversionRequested();

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QWidget *makeDesignPane();
    QWidget *makeSqlPane();
    QWidget *makeFilterPage();
    void connectControls();
    void takeObject(const Name &object);
    void present();

    TransformationDraft &m_draft;
    ObjectList *m_objects;
    JoinCanvas *m_canvas;
    QScrollArea *m_canvasArea;
    QWidget *m_union;
    QWidget *m_design = nullptr;
    QToolButton *m_undo;
    QCheckBox *m_distinct;
    QTabWidget *m_details;
    SqlEditor *m_filter;
    Remark *m_filterProblem;
    SqlEditor *m_sql;
    QPushButton *m_convert;
    RowPreview *m_preview;
};

} // namespace starwright
