#include "ui/authoring/author.h"

namespace offsetlab {

namespace {

/// The scene as it is now, with nothing that is yet to be played or checked.
Scenario presentOf(const Timeline& timeline)
{
    Scenario scene = timeline.scenario();
    std::erase_if(scene.actions, [&](const TimedAction& each) { return each.after && each.at > timeline.now(); });
    scene.expectations.clear();
    scene.clock = {timeline.now(), timeline.now()};
    return scene;
}

bool leadsOnFrom(Scenario later, const Scenario& earlier)
{
    if (later.clock->now < earlier.clock->now || later.actions.size() < earlier.actions.size()) {
        return false;
    }
    later.actions.resize(earlier.actions.size());
    later.clock = earlier.clock;
    later.run.title = earlier.run.title;
    later.expectations = earlier.expectations;
    return later == earlier;
}

} // namespace

Author::Author(Session& session, Document& document)
    : m_session(session)
    , m_document(document)
    , m_start(presentOf(session.timeline()))
    , m_draft(LessonDraft::startingWith(m_start))
{
    connect(&session, &Session::jumped, this, &Author::followScene);
}

Author::Author(Session& session, Document& document, LessonDraft draft, ScenarioFile file)
    : m_session(session)
    , m_document(document)
    , m_draft(std::move(draft))
    , m_file(std::move(file))
{
    returnToTheEnd();
}

QString Author::title() const
{
    return asText((m_file ? m_file->scenario : m_start).run.title);
}

tl::expected<Recording, QString> Author::recording() const
{
    if (m_played) {
        return *m_played;
    }
    const Scenario from = end();
    Scenario scene = m_session.timeline().scenario();
    scene.clock = {m_session.timeline().now(), {}};
    if (!leadsOnFrom(scene, from)) {
        return tl::make_unexpected(tr("The scene has gone back, or been changed, before the end of the last step."));
    }
    Recording played{.length = scene.clock->now - from.clock->now};
    for (const TimedAction& each : std::span(scene.actions).subspan(from.actions.size())) {
        if (const Millis delay = each.at - from.clock->now; delay <= Millis{0}) {
            played.atOnce.push_back(each.action);
        } else if (delay <= played.length) {
            played.later.push_back({delay, each.action});
        }
    }
    return played;
}

void Author::stepAside()
{
    m_session.player().setPlaying(false);
    m_played = recording().value_or(Recording());
}

void Author::comeBack()
{
    const Recording played = m_played.value_or(Recording());
    Scenario scene = end();
    const Millis start = scene.clock->now;
    for (const Action& action : played.atOnce) {
        scene.actions.push_back({start, true, action});
    }
    for (const auto& [delay, action] : played.later) {
        scene.actions.push_back({start + delay, true, action});
    }
    scene.clock = {start + played.length, start + played.length};
    m_session.player().setStop(longestRun);
    m_session.restage(std::move(scene));
    m_played.reset();
    emit changed();
}

void Author::returnToTheEnd()
{
    m_played = Recording();
    comeBack();
}

Author::Outcome Author::setTitle(const QString& title)
{
    m_start.run.title = title.toStdString();
    return edit([&](LessonDraft& draft) { draft.setTitle(m_start.run.title); });
}

Author::Outcome Author::addStep(StageView view)
{
    auto played = recording();
    if (!played) {
        return tl::make_unexpected(played.error());
    }
    const Scenario scene = m_session.timeline().scenario();
    m_session.player().setPlaying(false);
    m_earlier = {m_draft, m_file, *played};
    m_played = Recording();
    played->view = view;
    const Outcome added = edit([&](LessonDraft& draft) { draft.append(*played, "…", scene); });
    if (!added) {
        m_earlier.reset();
        m_played.reset();
    }
    return added;
}

void Author::dropStep()
{
    if (const std::optional<Earlier> earlier = std::exchange(m_earlier, std::nullopt)) {
        m_draft = earlier->draft;
        m_file = earlier->file;
        m_played = earlier->played;
    }
}

Author::Outcome Author::change(std::size_t index, const StepForm& form, bool studentActs)
{
    const Step& step = m_file->script->step(index);
    std::optional<Earlier> earlier = std::exchange(m_earlier, std::nullopt);
    const Outcome outcome = edit([&](LessonDraft& draft) {
        draft.change(index, this->form(index), form);
        if (studentActs == step.tasks.empty()) {
            draft.setStudentActs(index, step, studentActs, m_file->script->after(index));
        }
    });
    if (!outcome) {
        m_earlier = std::move(earlier);
    }
    return outcome;
}

Author::Outcome Author::swapWithNext(std::size_t index)
{
    return edit([index](LessonDraft& draft) { draft.swapWithNext(index); });
}

Author::Outcome Author::remove(std::size_t index)
{
    return edit([index](LessonDraft& draft) { draft.remove(index); });
}

Author::Outcome Author::edit(const std::function<void(LessonDraft&)>& change)
{
    LessonDraft draft = m_draft;
    change(draft);
    const QByteArray text = QByteArray::fromStdString(draft.text());
    const auto file = ScenarioFile::parse(text, tr("lesson"));
    if (!file) {
        return tl::make_unexpected(file.error());
    }
    const bool isAside = m_played.has_value();
    const bool movesTheEnd = m_file && file->script && file->whole().actions != m_file->whole().actions;
    if (!isAside && (movesTheEnd || (m_file && file->end() != m_file->end()))) {
        stepAside();
    }
    m_draft = std::move(draft);
    m_file = file->script ? std::optional(*file) : std::nullopt;
    if (m_file && !m_earlier) {
        m_document.hasDraft() ? m_document.setDraft(*m_file) : m_document.beginDraft(*m_file, {}, false);
    }
    if (m_played && !isAside) {
        comeBack();
    }
    emit changed();
    return {};
}

// Until there is a step, going back or changing the past only moves the start.
void Author::followScene()
{
    if (!m_file && !m_played && !m_session.timeline().destination() && !recording()) {
        const std::string title = m_start.run.title;
        m_start = presentOf(m_session.timeline());
        m_start.run.title = title;
        m_draft = LessonDraft::startingWith(m_start);
    }
}

Scenario Author::end() const
{
    return m_file ? m_file->whole() : m_start;
}

} // namespace offsetlab
