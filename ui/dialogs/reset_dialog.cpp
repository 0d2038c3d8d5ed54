#include "ui/dialogs/reset_dialog.h"

#include "core/views/directory.h"
#include "core/views/status.h"
#include "ui/kit/controls.h"
#include "ui/session/terminal_session.h"
#include "ui/text/narrator.h"
#include "ui/text/reset_command.h"

#include <QApplication>
#include <QClipboard>
#include <QFormLayout>

namespace offsetlab {
namespace {

using Reset = action::ResetOffsets;

QString resetEffect(const PlannedReset& planned)
{
    QString effect = Narrator::effectOf(planned.move.cost);
    switch (planned.caveat) {
    case PlannedReset::Caveat::KeptWithinLog: return phrase(ResetDialog::tr("%1 (kept within the log)"), effect);
    case PlannedReset::Caveat::NothingThatRecent:
        return phrase(ResetDialog::tr("%1 (no record is that recent)"), effect);
    case PlannedReset::Caveat::None: break;
    }
    return effect;
}

} // namespace

ResetDialog::ResetDialog(Session& session, const std::string& group, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_session(session)
    , m_theme(theme)
    , m_group(new QComboBox)
    , m_scope(new QComboBox)
    , m_mode(new QComboBox)
    , m_value(new QLineEdit)
    , m_dryRun(
          new RowsModel({"TOPIC", "PARTITION", "CURRENT-OFFSET", "NEW-OFFSET", tr("ONCE STARTED, IT WOULD")}, this))
    , m_command(makeLabel({}, "code"))
    , m_dateNote(makeLabel(tr("The date is as far from now as that time is from the scene's clock."), "help"))
    , m_fault(makeLabel({}, "fault"))
    , m_copy(makeButton(tr("Copy command")))
    , m_stop(makeButton(tr("Stop the group first"), tr("Close each of its consumers cleanly")))
    , m_start(makeButton(tr("Start the group")))
    , m_execute(makeButton(tr("Reset")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Reset offsets"));
    m_command->setObjectName("command");
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_fault->setObjectName("fault");

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeForm());
    layout->addWidget(m_command);
    layout->addWidget(m_dateNote);
    layout->addWidget(makeLabel(tr("Dry run"), "name"));
    layout->addWidget(makeTable(m_dryRun, tr("Dry run"), 4, theme), 1);
    layout->addWidget(m_fault);
    layout->addLayout(makeButtons());

    // A dry run copies the world, which is too much for every frame.
    m_cooldown.setSingleShot(true);
    m_cooldown.setInterval(200);
    connect(&m_cooldown, &QTimer::timeout, this, &ResetDialog::refresh);
    connect(&session, &Session::changed, this, [this] {
        if (!m_session.player().isPlaying()) {
            refresh();
        } else if (!m_cooldown.isActive()) {
            m_cooldown.start();
        }
    });
    // An edit is shown at once, unless the change that came with it has been already.
    connect(&session, &Session::edited, this, [this] {
        if (m_cooldown.isActive()) {
            refresh();
        }
    });
    for (const auto signal : {&Session::structureChanged, &Session::opened}) {
        connect(&session, signal, this, [this] { listGroups(m_group->currentText()); });
    }
    listGroups(asText(group));
    refresh();
    resize(theme.px(720), theme.px(350));
    // Low down, where it leaves the flags in view.
    move(parent->mapToGlobal(
        QPoint(parent->width() - width() - theme.px(9), parent->height() - height() - theme.px(40))));
}

QLayout* ResetDialog::makeForm()
{
    m_group->setObjectName("group");
    m_scope->setObjectName("scope");
    m_scope->setAccessibleName(tr("Partitions"));
    m_mode->setObjectName("mode");
    m_value->setObjectName("value");
    m_value->setAccessibleName(tr("Value"));
    m_mode->addItems({tr("to the earliest offset"), tr("to the latest offset"), tr("to this offset"),
                      tr("by this many records"), tr("to this time on the clock"), tr("back by this long")});
    connect(m_group, &QComboBox::currentIndexChanged, this, &ResetDialog::listScopes);
    connect(m_group, &QComboBox::currentIndexChanged, this, &ResetDialog::refresh);
    connect(m_scope, &QComboBox::currentIndexChanged, this, &ResetDialog::refresh);
    connect(m_mode, &QComboBox::currentIndexChanged, this, &ResetDialog::suggestValue);
    connect(m_value, &QLineEdit::textEdited, this, &ResetDialog::refresh);

    auto* form = new QFormLayout;
    const auto addRow = [form](const QString& caption, QWidget* first, QWidget* second) {
        auto* label = new QLabel(caption);
        label->setBuddy(first);
        auto* row = new QHBoxLayout;
        for (QWidget* field : {first, second}) {
            field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            row->addWidget(field, 1);
        }
        form->addRow(label, row);
    };
    addRow(tr("&Group"), m_group, m_scope);
    addRow(tr("&Move"), m_mode, m_value);
    return form;
}

QLayout* ResetDialog::makeButtons()
{
    QPushButton* close = makeButton(tr("Close"));
    m_execute->setProperty("look", "primary");
    m_execute->setDefault(true);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        // Real time goes on while the scene is paused.
        showCommand();
        if (const auto reset = request()) {
            QApplication::clipboard()->setText(resetCommand(*reset, m_sceneStart));
            if (std::holds_alternative<Millis>(reset->target)) {
                // So that the date means the same there.
                m_session.terminal().setStartDate(m_sceneStart);
            }
        }
    });
    connect(m_execute, &QPushButton::clicked, this, [this] {
        if (const auto reset = request()) {
            m_session.perform(*reset);
        }
    });
    connect(m_stop, &QPushButton::clicked, this, [this] { m_session.performAll(groupSwitch().stop); });
    connect(m_start, &QPushButton::clicked, this, [this] {
        m_session.performAll(groupSwitch().start);
        accept();
    });

    auto* row = new QHBoxLayout;
    row->addWidget(m_copy);
    row->addStretch();
    for (QPushButton* button : {m_stop, m_execute, m_start, close}) {
        row->addWidget(button);
    }
    return row;
}

std::optional<GroupId> ResetDialog::group() const
{
    return findGroup(m_session.world(), m_group->currentText().toStdString());
}

void ResetDialog::listGroups(const QString& chosen)
{
    const QSignalBlocker blocker(m_group);
    m_group->clear();
    for (const GroupId each : groupIds(m_session.world())) {
        m_group->addItem(asText(nameOf(m_session.world(), each)));
    }
    // If its group has gone, it must not quietly turn to another.
    if (!chosen.isEmpty()) {
        m_group->setCurrentIndex(m_group->findText(chosen));
    }
    listScopes();
}

void ResetDialog::listScopes()
{
    const World& world = m_session.world();
    const QString chosen = m_scope->currentText();
    const QSignalBlocker blocker(m_scope);
    m_scope->clear();
    m_scopes.clear();
    for (const TopicPartition each : group() ? partitionsOf(world, *group()) : std::vector<TopicPartition>()) {
        const std::string& topic = nameOf(world, each.topic);
        if (each.partition == PartitionId{0}) {
            m_scopes.emplace_back(topic, std::nullopt);
            m_scope->addItem(phrase(tr("all of %1"), topic));
        }
        m_scopes.emplace_back(topic, each.partition);
        m_scope->addItem(phrase(tr("partition %1 of %2"), number(each.partition), topic));
    }
    m_scope->setCurrentText(chosen);
}

void ResetDialog::suggestValue()
{
    const Millis earlier = std::chrono::floor<std::chrono::seconds>(timeOf(m_session.world()) / 2);
    const QStringList suggestions{{}, {}, "0", "-5", Words::clock(earlier), "10s"};
    m_value->setText(suggestions.at(m_mode->currentIndex()));
    refresh();
}

tl::expected<Reset, QString> ResetDialog::request() const
{
    if (!group() || m_scope->currentIndex() < 0) {
        return tl::make_unexpected(m_group->count() == 0 ? tr("There is no group yet.") : tr("Choose a group."));
    }
    const auto& scope = m_scopes.at(indexOf(m_scope->currentIndex()));
    return target().map([&](const Reset::Target& to) {
        return Reset{m_group->currentText().toStdString(), scope.first, scope.second, to};
    });
}

tl::expected<Reset::Target, QString> ResetDialog::target() const
{
    constexpr std::int64_t largest = 1'000'000'000'000;
    const QString text = m_value->text().trimmed().replace(u'−', u'-');
    bool isWhole = false;
    const std::int64_t whole = text.toLongLong(&isWhole);
    const std::optional<Millis> time = Words::readTime(text);
    switch (m_mode->currentIndex()) {
    case Earliest: return Reset::ToEarliest{};
    case Latest: return Reset::ToLatest{};
    case ToOffset:
        if (!isWhole || whole < 0 || whole > largest) {
            return tl::make_unexpected(tr("Give an offset: a whole number of 0 or more."));
        }
        return Offset{whole};
    case Shift:
        if (!isWhole || whole < -largest || whole > largest) {
            return tl::make_unexpected(tr("Give a whole number: -5 goes back five records, and 5 skips five."));
        }
        return Reset::ShiftBy{whole};
    default:
        if (!time) {
            return tl::make_unexpected(
                tr("Give a time with its unit, such as 30s or 2m, or as the clock has it: 01:30."));
        }
        return m_mode->currentIndex() == Time ? Reset::Target(*time) : Reset::ByDuration{*time};
    }
}

tl::expected<QList<RowsModel::Row>, QString> ResetDialog::dryRun(const Reset& reset) const
{
    const auto plan = planReset(m_session.world(), reset);
    if (!plan) {
        return tl::make_unexpected(
            plan.error().reason == Refusal::Reason::GroupNotEmpty ? whyActive() : Narrator::explain(plan.error()));
    }
    QList<RowsModel::Row> rows;
    for (const PlannedReset& planned : *plan) {
        const BookmarkMove& moved = planned.move;
        rows.append({{asText(reset.topic), asText(number(moved.partition.partition)), asText(moved.from),
                      asText(moved.to), resetEffect(planned)},
                     moved.cost.skipped > 0 ? m_theme.colours.harm : QColor()});
    }
    return rows;
}

// The first sentence is the tool's own, and is not translated.
QString ResetDialog::whyActive() const
{
    const World& world = m_session.world();
    QString text =
        phrase(QStringLiteral(
                   "Error: Assignments can only be reset if the group '%1' is inactive, but the current state is %2."),
               m_group->currentText(), nameOf(stateOf(world, *group())));
    if (const std::optional<Millis> wait = timeUntilCrashesNoticed(world, *group())) {
        text += u' '
                + phrase(tr("A member that went without a word counts until its session ends, in %1."),
                         Words::countdown(*wait));
    }
    return groupSwitch().stop.empty() && !m_session.player().isPlaying()
               ? text + u' ' + tr("Press Play to let time pass.")
               : text;
}

GroupSwitch ResetDialog::groupSwitch() const
{
    return group() ? switchOf(m_session.world(), *group()) : GroupSwitch();
}

void ResetDialog::showCommand()
{
    const auto reset = request();
    m_value->setVisible(m_mode->currentIndex() > Latest);
    m_sceneStart = QDateTime::currentDateTimeUtc().addMSecs(-timeOf(m_session.world()).count());
    m_dateNote->setVisible(reset && m_mode->currentIndex() == Time);
    // Left to itself, the label would break the line in the middle of an option.
    m_command->setText(reset ? resetCommand(*reset, m_sceneStart, " \\\n  ") : QString());
    m_copy->setEnabled(reset.has_value());
}

void ResetDialog::refresh()
{
    m_cooldown.stop();
    showCommand();
    const auto rows = request().and_then([this](const Reset& each) { return dryRun(each); });
    m_dryRun->setRows(rows.value_or(QList<RowsModel::Row>()));
    m_fault->setText(rows ? QString() : rows.error());
    m_fault->setVisible(!rows);
    m_execute->setEnabled(rows.has_value());
    const GroupSwitch offered = groupSwitch();
    m_stop->setEnabled(!offered.stop.empty());
    m_start->setEnabled(!offered.start.empty());
}

} // namespace offsetlab
