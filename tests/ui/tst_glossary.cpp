#include "tests/runner/suite.h"
#include "tests/ui/student.h"
#include "ui/course/guide_panel.h"
#include "ui/dialogs/glossary_dialog.h"
#include "ui/kit/controls.h"
#include "ui/kit/markdown_view.h"
#include "ui/stage/legend.h"
#include "ui/stage/mark_names.h"
#include "ui/text/glossary.h"
#include "ui/text/markdown.h"

#include <QTextBlock>

using namespace offsetlab;
using namespace std::chrono_literals;

namespace {

QString termShown(const QWidget& window)
{
    settleEvents();
    const auto* glossary = showing<GlossaryDialog>(window);
    return glossary != nullptr ? glossary->findChild<TextLine*>("term")->text() : QString();
}

} // namespace

class GlossaryTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyBaseLook(); }

    void noTwoEntriesClaimOneWord()
    {
        const Glossary& glossary = Glossary::builtIn();
        QVERIFY(glossary.entries().size() > 50);
        for (const Glossary::Entry& entry : glossary.entries()) {
            QVERIFY2(!entry.meaning.isEmpty(), qPrintable(entry.term));
            for (const QString& form : entry.also + QStringList(entry.term)) {
                QVERIFY2(glossary.find(form) == &entry, qPrintable(form));
            }
        }
    }

    void theLongestTermWinsAndNamesAreLeftAlone()
    {
        const QString text = "A commit log has Partitions; lag-1 has a partition.";
        QStringList words;
        for (const Glossary::Mention& mention : Glossary::builtIn().mentionsIn(text)) {
            words << text.mid(mention.start, mention.length);
        }
        QCOMPARE(words, (QStringList{"commit log", "Partitions"}));
    }

    void everyMarkOfTheLegendLeadsToItsEntry()
    {
        Classroom room(tenRecords());
        room.type(Qt::Key_F1);
        int marks = 0;
        for (QPushButton* name : showing<Legend>(room.window)->findChildren<QPushButton*>()) {
            if (name->property("look") == "term") {
                const Glossary::Entry* entry = Glossary::builtIn().find(name->text());
                QVERIFY2(entry != nullptr, qPrintable(name->text()));
                name->click();
                QCOMPARE(termShown(room.window), entry->term);
                ++marks;
            }
        }
        QVERIFY(marks > 20);
    }

    void aRightClickOnAMarkOffersItsEntry()
    {
        Classroom room(tenRecords());
        room.wait(5s);
        const QPoint flag = room.lane().track(billing).flag.body.center().toPoint();
        QContextMenuEvent click(QContextMenuEvent::Mouse, flag, room.log().mapToGlobal(flag));
        QApplication::sendEvent(&room.log(), &click);
        auto* menu = showing<QMenu>(room.window);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
        QCOMPARE(termShown(room.window), Glossary::builtIn().find("bookmark")->term);
    }

    void aTermInALessonIsALink()
    {
        const Student student("01-the-log");
        const auto* text = student.window.findChild<GuidePanel*>()->findChild<MarkdownView*>("text");
        QTextCursor cursor = text->document()->find("record");
        cursor.setPosition(cursor.selectionStart() + 2);
        clickOn(text->viewport(), text->cursorRect(cursor).center());
        QCOMPARE(termShown(student.window).toLower(), "record");
    }

    void markdownLoadsAndOpensNothing()
    {
        QTextDocument document;
        int loads = 0;
        document.setResourceProvider([&loads](const QUrl&) { return QVariant(++loads); });
        setInertMarkdown(document,
                         "**a** ![b](pic.png) [c](other.toml) <img src='pic.png'> <mailto:x@example.invalid>");
        QVERIFY(!document.size().isEmpty());
        QCOMPARE(loads, 0);
        QCOMPARE(document.toPlainText(), "a b c <img src='pic.png'> mailto:x@example.invalid");
        QCOMPARE(document.begin().begin().fragment().charFormat().fontWeight(), QFont::Bold);
        for (const QTextLayout::FormatRange& run : document.begin().textFormats()) {
            QVERIFY(!run.format.isAnchor() && !run.format.isImageFormat());
        }
    }

    void aNameIsNotTakenForMarkdown()
    {
        const QString name = "1. __a__ *b* [c](d) `e` &amp; <f> \\";
        QTextDocument document;
        setInertMarkdown(document, escapedForMarkdown(name));
        QCOMPARE(document.toPlainText(), name);
    }
};

OFFSETLAB_SUITE("glossary", GlossaryTest)
#include "tst_glossary.moc"
