#include "ui/tables/event_list_model.h"

#include "core/views/history.h"
#include "ui/kit/controls.h"
#include "ui/text/narrator.h"
#include "ui/text/words.h"

namespace offsetlab {
namespace {

constexpr int mostRows = 500;

} // namespace

EventListModel::EventListModel(const UiContext& context, QObject* parent)
    : QAbstractListModel(parent)
    , m_context(context)
    , m_least(context.view->options().listed)
{
    connect(context.session, &Session::jumped, this, &EventListModel::startOver);
    connect(context.session, &Session::changed, this, &EventListModel::catchUp);
    connect(context.view, &ViewState::optionsChanged, this, &EventListModel::catchUp);
    catchUp();
}

int EventListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant EventListModel::data(const QModelIndex& index, int role) const
{
    if (!checkIndex(index, CheckIndexOption::IndexIsValid)) {
        return {};
    }
    const Event& event = eventAt(index);
    const Narrator narrator(m_context.world());
    switch (role) {
    case Qt::DisplayRole: return narrator.tell(event).whole();
    case Qt::ToolTipRole:
        return plainToolTip(narrator.tell(event).whole() + u'\n' + tr("Click to go back in time to this."));
    case TimeRole: return Words::clock(event.at);
    case HeadlineRole: return narrator.tell(event).headline;
    case DetailRole: return narrator.tell(event).detail;
    case ColourRole: {
        if (const Tone tone = narrator.tell(event).tone; tone != Tone::Plain) {
            return m_context.theme.colours.tone(tone);
        }
        const std::optional<GroupId> group = narrator.groupOf(event);
        return group ? m_context.theme.colours.group(m_context.world(), *group) : m_context.theme.colours.faint;
    }
    default: return {};
    }
}

void EventListModel::startOver()
{
    beginResetModel();
    m_least = m_context.view->options().listed;
    m_rows.clear();
    m_nextNumber = 0;
    endResetModel();
}

void EventListModel::catchUp()
{
    const Importance least = m_context.view->options().listed;
    const EventLog& log = m_context.session->timeline().history().events(least);
    // A change to the scene before it has begun can rewrite the start of the run.
    const bool isRewritten =
        m_nextNumber > log.nextNumber()
        || (!m_rows.empty() && m_nextNumber > log.firstNumber() && log.at(m_nextNumber - 1) != m_rows.front());
    if (least != m_least || isRewritten) {
        startOver();
    }
    m_nextNumber = std::max({m_nextNumber, log.firstNumber(), log.nextNumber() - mostRows});
    if (m_nextNumber < log.nextNumber()) {
        beginInsertRows({}, 0, static_cast<int>(log.nextNumber() - m_nextNumber) - 1);
        for (; m_nextNumber < log.nextNumber(); ++m_nextNumber) {
            m_rows.push_front(log.at(m_nextNumber));
        }
        endInsertRows();
    }
    if (rowCount() > mostRows) {
        beginRemoveRows({}, mostRows, rowCount() - 1);
        m_rows.resize(mostRows);
        endRemoveRows();
    }
}

} // namespace offsetlab
