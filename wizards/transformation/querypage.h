#pragma once

#include "model/edits.h"
#include "ui/document/backgroundjob.h"
#include "wizards/frame/wizardpage.h"

namespace starwright {

class Document;
class FormWidget;
class ObjectList;
class RowPreview;
class SqlEditor;

/// A SELECT of all of an object's columns, one a line.
QString selectOf(const Name &object, const Names &columns);

/// A Transformation's name and SQL, above the rows that it gives.
class QueryPage : public WizardPage
{
    Q_OBJECT

public:
    /// It edits the project's Transformation of that name if there is one, and else adds one.
    QueryPage(Document &document, Transformation start);

    QString title() const override;
    QString purpose() const override;
    Problems problems() const override { return m_problems; }
    QString pending() const override;
    bool hasUnsavedWork() const override { return m_value.sql != m_start.sql; }
    void enter() override;
    void finishEditing() override;

    void apply();

private:
    QWidget *makePanes();
    Result<Edit> edit() const;
    bool hasSql() const { return !m_value.sql.trimmed().isEmpty(); }
    void nameAfterInput();
    void insertObject(const Name &object);
    void preview(BackgroundJob::Start when);
    void takeVerdict(const std::optional<Problem> &failure);
    void check();

    Document &m_document;
    const Transformation m_start;
    const bool m_isNew;
    Transformation m_value;
    /// It follows the SQL until another is typed.
    Name m_proposedName;
    /// What the database said of the SQL as it is now.
    std::optional<Problem> m_failure;
    bool m_awaitsVerdict = false;
    Problems m_problems;

    FormWidget *m_form;
    ObjectList *m_objects;
    SqlEditor *m_sql;
    RowPreview *m_preview;
};

} // namespace starwright
