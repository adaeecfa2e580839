#pragma once

#include "ui/theme/widgets.h"

namespace starwright {

class Document;

/// Whether the project is saved, and whether the warehouse matches it.
class StatusLine : public Panel
{
public:
    explicit StatusLine(Document &document, QWidget *parent = nullptr);

private:
    void refresh();

    Document &m_document;
    Label *m_name;
    Label *m_saved;
    Label *m_warehouse;
    bool m_hasReadWarehouse = false;
};

} // namespace starwright
