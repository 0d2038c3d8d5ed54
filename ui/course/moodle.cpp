#include "ui/course/moodle.h"

#include "ui/course/step_picture.h"
#include "ui/export/picture.h"
#include "ui/export/view_image.h"
#include "ui/text/lesson_text.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace offsetlab {

namespace {

class MoodleWriter {
    Q_DECLARE_TR_FUNCTIONS(Moodle)

public:
    explicit MoodleWriter(QIODevice& out)
        : m_xml(&out)
    {
        m_xml.setAutoFormatting(true);
        m_xml.writeStartDocument();
        m_xml.writeStartElement("quiz");
    }

    /// The questions that follow go into it.
    void addCategory(Skill skill)
    {
        beginQuestion("category");
        addText("category", QLatin1String("$course$/top/Offset Lab/") + LessonText::skill(skill));
        m_xml.writeEndElement();
    }

    void addQuestion(const QString& name, const Step& step, const Reply& outcome, const QString& scene,
                     const QByteArray& png)
    {
        beginQuestion("multichoice");
        addText("name", name);
        beginHtml("questiontext",
                  phrase(QStringLiteral(R"(<p>%1</p><p><img src="@@PLUGINFILE@@/stage.png" alt="%2" width="%3" )"
                                        R"(class="img-fluid"></p><p><strong>%4</strong></p>)"),
                         asHtml(step.text), scene.toHtmlEscaped(), stepPictureWidth, asHtml(step.question->text)));
        m_xml.writeStartElement("file");
        m_xml.writeAttribute("name", "stage.png");
        m_xml.writeAttribute("path", "/");
        m_xml.writeAttribute("encoding", "base64");
        m_xml.writeCharacters(QString::fromLatin1(png.toBase64()));
        m_xml.writeEndElement();
        m_xml.writeEndElement();
        beginHtml("generalfeedback", asHtml(step.question->answerWith(outcome)->why));
        m_xml.writeEndElement();
        for (const auto& [element, value] :
             {std::pair("defaultgrade", "1"), std::pair("single", "true"), std::pair("shuffleanswers", "true"),
              std::pair("answernumbering", "abc")}) {
            m_xml.writeTextElement(element, value);
        }
        for (const Answer& answer : step.question->answers) {
            const bool isRight = answer.value == outcome;
            beginHtml("answer", asHtml(answer.text), isRight ? "100" : "0");
            beginHtml("feedback", isRight ? tr("Right.") : asHtml(answer.why));
            m_xml.writeEndElement();
            m_xml.writeEndElement();
        }
        m_xml.writeEndElement();
    }

    bool finish()
    {
        m_xml.writeEndDocument();
        return !m_xml.hasError();
    }

    static QString nameOf(std::int64_t seed, std::size_t index, const Step& step)
    {
        // Moodle lists questions by name.
        return phrase(tr("Quiz %1, question %2: %3"), seed, QString::number(index + 1).rightJustified(3, u'0'),
                      step.title);
    }

private:
    /// Generated questions have no other Markdown than code.
    static QString asHtml(const std::string& markdown)
    {
        static const QRegularExpression code(QStringLiteral("`([^`]+)`"));
        return asText(markdown).toHtmlEscaped().replace(code, QStringLiteral("<code>\\1</code>"));
    }

    void beginQuestion(const char* type)
    {
        m_xml.writeStartElement("question");
        m_xml.writeAttribute("type", type);
    }

    void addText(const char* element, const QString& text)
    {
        m_xml.writeStartElement(element);
        m_xml.writeTextElement("text", text);
        m_xml.writeEndElement();
    }

    void beginHtml(const char* element, const QString& html, const char* fraction = nullptr)
    {
        m_xml.writeStartElement(element);
        if (fraction != nullptr) {
            m_xml.writeAttribute("fraction", fraction);
        }
        m_xml.writeAttribute("format", "html");
        m_xml.writeTextElement("text", html);
    }

    QXmlStreamWriter m_xml;
};

} // namespace

Task<bool> writeMoodleXml(ScenarioFile quiz, std::int64_t seed, QIODevice& out)
{
    const Script& script = *quiz.script;
    MoodleWriter writer(out);
    Session session({}, Session::Start::Paused);
    std::optional<Skill> category;
    for (std::size_t index = 0; index < script.size(); ++index) {
        const Progress progress{workInPicture, static_cast<double>(index) / static_cast<double>(script.size())};
        co_yield progress;
        const Step& step = script.step(index);
        QBuffer png;
        png.open(QIODevice::WriteOnly);
        Task<bool> encoding = writePng(pictureOfStep(session, script, index, false, 1.5), png);
        while (encoding.advance()) {
            co_yield progress;
        }
        if (!encoding.finish()) {
            co_return false;
        }
        if (std::exchange(category, step.skill) != step.skill) {
            writer.addCategory(*step.skill);
        }
        writer.addQuestion(MoodleWriter::nameOf(seed, index, step), step, script.result(index).outcome,
                           LessonText::scene(session.world()), png.data());
    }
    co_return writer.finish();
}

} // namespace offsetlab
