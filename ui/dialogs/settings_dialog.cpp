#include "ui/dialogs/settings_dialog.h"

#include "ui/kit/controls.h"
#include "ui/text/words.h"

#include <QScreen>

namespace offsetlab {
namespace {

QString listedAs(const Subject& subject)
{
    switch (subject.scope) {
    case Scope::Topic: return phrase(SettingsDialog::tr("topic %1"), subject.name);
    case Scope::Producer: return phrase(SettingsDialog::tr("producer %1"), subject.name);
    case Scope::Group: return phrase(SettingsDialog::tr("group %1"), subject.name);
    case Scope::Consumer: return QStringLiteral("    ") + asText(subject.name);
    case Scope::Broker:
    case Scope::Run: break;
    }
    return Words::scope(subject.scope);
}

} // namespace

SettingsDialog::SettingsDialog(std::unique_ptr<SettingsSource> source, Subject subject, const Theme& theme,
                               QWidget* parent)
    : QDialog(parent)
    , m_source(std::move(source))
    , m_theme(theme)
    , m_subject(std::move(subject))
    , m_list(new QListWidget)
    , m_effect(makeLabel({}))
    , m_rows(new QVBoxLayout)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Settings"));
    m_list->setObjectName("subjects");
    m_list->setAccessibleName(tr("Whose settings"));
    m_list->setFixedWidth(theme.px(190));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_rows->setSpacing(theme.px(2));
    m_rows->addStretch();
    QScrollArea* scroller = makeScroller(m_rows);
    scroller->setProperty("inCard", true);

    // Enter belongs to the field that is being typed in.
    QPushButton* close = makeButton(tr("Close"));
    close->setAutoDefault(false);
    connect(close, &QPushButton::clicked, this, [this] {
        if (std::ranges::all_of(m_editors, &SettingEditor::finish)) {
            accept();
        }
    });

    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        m_subject = m_subjects.at(static_cast<std::size_t>(row));
        showSubject();
    });

    auto* layout = new QGridLayout(this);
    layout->addWidget(m_list, 0, 0, 2, 1);
    layout->addWidget(scroller, 0, 1, 1, 2);
    layout->addWidget(m_effect, 1, 1);
    layout->addWidget(close, 1, 2);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(0, 1);
    layout->setHorizontalSpacing(theme.px(14));
    resize(QSize(theme.px(880), theme.px(560)).boundedTo(screen()->availableSize() * 0.9));
    listSubjects();
    showSubject();
}

SettingsDialog::~SettingsDialog()
{
    dropEditors();
}

void SettingsDialog::refresh()
{
    if (m_source->subjects() != m_subjects) {
        const Subject shown = m_subject;
        listSubjects();
        if (m_subject != shown) {
            showSubject();
        }
    }
    const SettingSheet sheet = m_source->sheet(m_subject);
    for (std::size_t i = 0; i < m_editors.size(); ++i) {
        m_editors[i]->setValue(sheet.at(i).value);
    }
}

// Esc gives up what is being typed, which losing the focus would otherwise enter.
void SettingsDialog::reject()
{
    dropEditors();
    QDialog::reject();
}

void SettingsDialog::listSubjects()
{
    const QSignalBlocker blocker(m_list);
    m_subjects = m_source->subjects();
    m_list->clear();
    for (const Subject& subject : m_subjects) {
        m_list->addItem(listedAs(subject));
    }
    auto current = std::ranges::find(m_subjects, m_subject);
    current = current == m_subjects.end() ? m_subjects.begin() : current;
    m_subject = *current;
    m_list->setCurrentRow(static_cast<int>(current - m_subjects.begin()));
}

void SettingsDialog::showSubject()
{
    dropEditors();
    const auto apply = [this](const SettingChange& change) {
        QString fault = m_source->change({m_subject, change});
        refresh();
        return fault;
    };
    for (const SettingRow& row : m_source->sheet(m_subject)) {
        m_rows->insertWidget(m_rows->count() - 1, m_editors.emplace_back(new SettingEditor(row, apply, m_theme)));
    }
    m_effect->setText(m_source->effect(m_subject.scope));
    findChild<QScrollArea*>()->ensureVisible(0, 0);
}

// An editor may be in the middle of the change that has made it obsolete.
void SettingsDialog::dropEditors()
{
    for (SettingEditor* editor : std::exchange(m_editors, {})) {
        for (QObject* field : editor->children()) {
            field->disconnect(editor);
        }
        m_rows->removeWidget(editor);
        editor->hide();
        editor->deleteLater();
    }
}

} // namespace offsetlab
