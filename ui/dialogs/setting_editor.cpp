#include "ui/dialogs/setting_editor.h"

#include "core/files/setting_text.h"
#include "ui/kit/choice_box.h"
#include "ui/kit/controls.h"
#include "ui/text/words.h"

#include <QGridLayout>
#include <QWheelEvent>

namespace offsetlab {

SettingEditor::SettingEditor(const SettingRow& row, Apply apply, const Theme& theme, QWidget* parent)
    : QWidget(parent)
    , m_row(row)
    , m_apply(std::move(apply))
    , m_mark(makeLabel(tr("● differs"), "changed"))
    , m_reset(makeQuietButton({}, tr("Go back to the default")))
    , m_fault(makeLabel({}, "fault"))
{
    const SettingInfo& info = *row.info;
    setObjectName(asText(info.name));
    QWidget* field = nullptr;
    if (info.type == SettingType::Choice || info.type == SettingType::Flag) {
        field = m_choice = new ChoiceBox;
        for (const std::string_view choice :
             info.choices.empty() ? decltype(info.choices){"true", "false"} : info.choices) {
            m_choice->addItem(asText(choice));
        }
        if (!info.example.empty()) {
            m_choice->addItem(asText(info.example));
            m_choice->setEditable(true);
            m_choice->setInsertPolicy(QComboBox::NoInsert);
            connect(m_choice->lineEdit(), &QLineEdit::returnPressed, this, &SettingEditor::finish);
        }
        m_choice->setFocusPolicy(Qt::StrongFocus);
        connect(m_choice, &QComboBox::textActivated, this, &SettingEditor::submit);
    } else {
        field = m_text = new QLineEdit;
        connect(m_text, &QLineEdit::editingFinished, this, &SettingEditor::finish);
    }
    field->setAccessibleName(asText(info.name));
    field->setAccessibleDescription(asText(info.help));
    field->setFixedWidth(theme.px(220));

    const QString byDefault = shown(row.byDefault).isEmpty() ? tr("none") : shown(row.byDefault);
    m_reset->setText(phrase(info.isKafkas() ? tr("Kafka's default: %1") : tr("Default: %1"), byDefault));
    m_reset->setAutoDefault(false);
    connect(m_reset, &QPushButton::clicked, this, [this] { submit(shown(m_row.byDefault)); });
    m_mark->setObjectName("differs");
    m_fault->setObjectName("fault");
    m_fault->hide();

    auto* title = new QHBoxLayout;
    for (QLabel* label : {makeLabel(asText(info.name), "name"), m_mark}) {
        label->setWordWrap(false);
        title->addWidget(label);
    }
    title->addStretch();
    title->setSpacing(theme.px(8));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, theme.px(3), theme.px(8), theme.px(3));
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(theme.px(12));
    grid->addLayout(title, 0, 0);
    grid->addWidget(field, 0, 1);
    grid->addWidget(makeLabel(asText(info.help), "help"), 1, 0);
    grid->addWidget(m_reset, 1, 1, Qt::AlignLeft | Qt::AlignTop);
    grid->addWidget(m_fault, 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    showValue();
}

void SettingEditor::setValue(const SettingValue& value)
{
    if (std::exchange(m_row.value, value) != value && (m_text == nullptr || !m_text->isModified())) {
        showValue();
    }
}

bool SettingEditor::finish()
{
    const QLineEdit* typed = m_text != nullptr ? m_text : m_choice->lineEdit();
    return typed == nullptr || !typed->isModified() || submit(typed->text());
}

QString SettingEditor::shown(const SettingValue& value) const
{
    return asText(showSetting(*m_row.info, value));
}

void SettingEditor::showValue()
{
    if (m_text != nullptr) {
        m_text->setText(shown(m_row.value));
        m_text->setCursorPosition(0);
    } else {
        m_choice->setCurrentText(shown(m_row.value));
    }
    // A title always differs from having none.
    const bool isCaption = m_row.info->type == SettingType::Text && m_row.info->change == Change::Never;
    m_mark->setVisible(m_row.value != m_row.byDefault && !isCaption);
}

bool SettingEditor::submit(const QString& text)
{
    const auto value = parseSetting(*m_row.info, text.toStdString());
    QString fault = value ? QString() : asText(value.error()) + u'.';
    if (value && *value != m_row.value) {
        fault = m_apply({std::string(m_row.info->name), *value});
    }
    m_fault->setText(fault);
    m_fault->setVisible(!fault.isEmpty());
    // What was typed stays, so that it can be put right.
    if (fault.isEmpty() || m_choice != nullptr) {
        showValue();
    }
    return fault.isEmpty();
}

} // namespace offsetlab
