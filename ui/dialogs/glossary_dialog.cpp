#include "ui/dialogs/glossary_dialog.h"

#include "ui/kit/controls.h"
#include "ui/kit/markdown_view.h"
#include "ui/kit/text_line.h"
#include "ui/text/glossary.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QScrollArea>

namespace offsetlab {

GlossaryDialog::GlossaryDialog(const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_theme(theme)
    , m_search(new QLineEdit)
    , m_terms(new QListWidget)
    , m_entry(makeScroller(new QVBoxLayout))
{
    setWindowTitle(tr("Glossary"));
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search"));
    m_terms->setObjectName("subjects");
    m_terms->setAccessibleName(tr("Terms"));
    m_terms->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Glossary::Entry& entry : Glossary::builtIn().entries()) {
        m_terms->addItem(entry.term);
    }
    m_entry->setProperty("inCard", true);
    m_entry->setFixedWidth(theme.px(410));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);

    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(theme.px(18));
    layout->addWidget(m_search, 0, 0);
    layout->addWidget(m_terms, 1, 0, 2, 1);
    layout->addWidget(m_entry, 0, 1, 2, 1);
    layout->addWidget(buttons, 2, 1);
    resize(QSize(theme.px(680), theme.px(380)).boundedTo(screen()->availableSize() * 0.92));

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_search, &QLineEdit::textChanged, this, &GlossaryDialog::search);
    connect(m_terms, &QListWidget::currentRowChanged, this, &GlossaryDialog::showRow);
    m_terms->setCurrentRow(0);
}

void GlossaryDialog::showTerm(const QString& term)
{
    if (const Glossary::Entry* entry = Glossary::builtIn().find(term)) {
        m_search->clear();
        m_terms->setCurrentRow(static_cast<int>(entry - Glossary::builtIn().entries().data()));
        m_terms->scrollToItem(m_terms->currentItem(), QAbstractItemView::PositionAtCenter);
    }
}

void GlossaryDialog::search(const QString& words)
{
    const QString wanted = words.simplified();
    const Glossary::Entry* exact = Glossary::builtIn().find(wanted);
    int best = -1;
    int row = 0;
    for (const Glossary::Entry& entry : Glossary::builtIn().entries()) {
        const bool matches = !(entry.also + QStringList(entry.term)).filter(wanted, Qt::CaseInsensitive).isEmpty();
        m_terms->setRowHidden(row, !matches);
        best = matches && (best < 0 || &entry == exact) ? row : best;
        ++row;
    }
    m_terms->setCurrentRow(best);
}

void GlossaryDialog::showRow(int row)
{
    auto* page = new QWidget;
    page->setObjectName("surface");
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    if (row < 0) {
        column->addWidget(makeLabel(tr("No term has those letters."), "help"));
    } else {
        const Glossary::Entry& entry = Glossary::builtIn().entries().at(indexOf(row));
        auto* term = new TextLine(m_theme.font(24, QFont::Bold), m_theme.colours.ink, entry.term);
        term->setObjectName("term");
        auto* meaning = new MarkdownView(entry.meaning, m_theme.font(18), m_theme.px(395));
        connect(meaning, &MarkdownView::termChosen, this, &GlossaryDialog::showTerm, Qt::QueuedConnection);
        column->addWidget(term);
        column->addWidget(meaning);
    }
    column->addStretch();
    m_entry->setWidget(page);
}

} // namespace offsetlab
