#pragma once

#include "model/project.h"

#include <QWidget>

class QPushButton;
class QStackedWidget;

namespace starwright {

class Document;
class FormTabs;
class IconLabel;
class Label;
class NoticeList;
class RunController;
class WordBadge;

/// The settings of the selection, or of the project. Edits apply at once, as undo steps.
/// It answers `Document::fieldRequested`, on which the window should reveal it.
class Inspector : public QWidget
{
    Q_OBJECT

public:
    Inspector(Document &document, RunController &controller, QWidget *parent = nullptr);

    /// Puts the focus in the selection's name, to rename it.
    void beginRename();
    /// Asks for a Suffix, and makes a draft copy of the selected Load, in which the pattern can be chosen.
    void beginCopy();
    QSize sizeHint() const override;

signals:
    void exploreRequested();
    void refreshRequested();
    /// Edit was pressed under a Transformation's SQL.
    void editRequested(const starwright::Name &transformation);

private:
    QWidget *makeHeader();
    QWidget *makeFooter(RunController &controller);
    FormTabs &tabsFor(ObjectKind kind);
    void addPages(FormTabs &tabs, ObjectKind kind);
    void showProblems(FormTabs &tabs, const Object &object);
    void refresh();
    void describe(const Object &object);
    void commit(const Object &value, const QString &label);

    Document &m_document;
    RunController &m_controller;
    ObjectRef m_shown;
    /// Why the latest edit was not applied.
    std::optional<Problem> m_refusal;
    /// What the notices show, and beside which object.
    Problems m_unplaced;
    ObjectRef m_noticed;
    /// Set while the forms are given another object, when what they report is no edit of it.
    bool m_isRefreshing = false;
    /// Made when first needed, and kept, so that no editor is destroyed in the middle of its own edit.
    QMap<ObjectKind, FormTabs *> m_tabs;
    IconLabel *m_kind;
    Label *m_title;
    Label *m_subtitle;
    WordBadge *m_state;
    NoticeList *m_notices;
    QStackedWidget *m_pages;
    QWidget *m_footer = nullptr;
    QPushButton *m_test;
    QPushButton *m_finalize;
    QPushButton *m_edit;
    QPushButton *m_refreshSource;
    QPushButton *m_steps;
    QPushButton *m_explore;
};

} // namespace starwright
