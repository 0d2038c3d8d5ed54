#include "tests/app/program.h"
#include "tests/runner/suite.h"
#include "tests/ui/scratch.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

using namespace offsetlab;
using test::bytesIn;
using test::putBytes;

/// Where the program's output goes, and what happens when it cannot. All of it stays in a scratch folder.
class OutputTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }
    QString progressPath() const { return path("data/offsetlab/offsetlab/progress.ini"); }
    QStringList files() const { return QDir(path({})).entryList(QDir::Files | QDir::Hidden | QDir::System); }

    /// `inChild` runs just before the program does.
    test::Result run(const QStringList& arguments, const std::function<void()>& inChild = {},
                     const QString& standardOutput = {}) const
    {
        return test::runProgram(arguments, [&](QProcess& process) {
            QProcessEnvironment environment = process.processEnvironment();
            environment.insert("XDG_DATA_HOME", path("data"));
            process.setProcessEnvironment(environment);
            process.setWorkingDirectory(path({}));
            process.setChildProcessModifier(inChild);
            if (!standardOutput.isEmpty()) {
                process.setStandardOutputFile(path(standardOutput));
            }
        });
    }

    static void fillTheDisk()
    {
        const rlimit limit{10, 10};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    static void addWritingCommands()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("start");
        const QByteArray csv("\xEF\xBB\xBF");
        const QStringList render{"render", "in.toml", "--at", "1s", "--size", "640x480"};
        QTest::newRow("events") << QStringList{"export", "in.toml", "--events"} << "a.csv" << csv + "time_ms,imp";
        QTest::newRow("lag") << QStringList{"export", "in.toml", "--lag"} << "a.csv" << csv + "time_ms,group";
        QTest::newRow("png") << render << "a.png" << QByteArray("\x89PNG");
        QTest::newRow("pdf") << QStringList{"worksheet", "in.toml"} << "a.pdf" << QByteArray("%PDF");
        QTest::newRow("progress") << QStringList{"progress"} << "a.csv" << csv + "kind,name";
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        QVERIFY(QDir().mkpath(QFileInfo(progressPath()).path()));
        putBytes(path("in.toml"), bytesIn(test::projectPath("tests/fixtures/course-1/lesson.toml")));
    }

    void aFailedWriteLeavesTheOldFile_data()
    {
        addWritingCommands();
        QTest::newRow("svg") << QStringList{"render", "in.toml", "--at", "1s"} << "a.svg" << QByteArray();
    }

    void aFailedWriteLeavesTheOldFile()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, name);
        putBytes(path(name), "the good file");
        const test::Result result = run(arguments + QStringList{"-o", name}, fillTheDisk);
        QCOMPARE(result.err, name + ": File too large\n");
        QCOMPARE(result.status, 2);
        QCOMPARE(bytesIn(path(name)), "the good file");
        QCOMPARE(files(), (QStringList{name, "in.toml"}));
    }

    void aDashIsStandardOutput_data() { addWritingCommands(); }

    void aDashIsStandardOutput()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QByteArray, start);
        QCOMPARE(run(arguments + QStringList{"-o", "-"}, {}, "out").status, 0);
        QCOMPARE(bytesIn(path("out")).left(start.size()), start);
        QCOMPARE(files(), (QStringList{"in.toml", "out"}));
    }

    void failedStandardOutputIsNamed_data()
    {
        QTest::addColumn<QStringList>("arguments");
        for (const char* command : {"--help", "--version", "settings", "lessons", "run in.toml", "run in.toml --json",
                                    "sweep in.toml --to 0", "export in.toml --events -o -", "progress -o -"}) {
            QTest::newRow(command) << QString(command).split(' ');
        }
    }

    void failedStandardOutputIsNamed()
    {
        QFETCH(const QStringList, arguments);
        const test::Result full = run(arguments, fillTheDisk, "out");
        QCOMPARE(full.err, "standard output: File too large\n");
        QCOMPARE(full.status, 2);

        const QByteArray pipe = QFile::encodeName(path("pipe"));
        QCOMPARE(mkfifo(pipe.constData(), 0600), 0);
        const test::Result closed = run(arguments, [&pipe] {
            const int reader = open(pipe.constData(), O_RDONLY | O_NONBLOCK);
            if (const int writer = open(pipe.constData(), O_WRONLY); writer >= 0) {
                dup2(writer, STDOUT_FILENO);
            }
            close(reader);
        });
        QCOMPARE(closed.err, "standard output: Broken pipe\n");
        QCOMPARE(closed.status, 2);
    }

    void aPipeIsWrittenInto()
    {
        QCOMPARE(mkfifo(QFile::encodeName(path("pipe")).constData(), 0600), 0);
        QVERIFY(QFile::link("pipe", path("link")));
        QCOMPARE(run({"export", "in.toml", "--events", "-o", "a.csv"}).status, 0);
        for (const char* name : {"pipe", "link"}) {
            QProcess reader;
            reader.start("cat", {path("pipe")});
            QCOMPARE(run({"export", "in.toml", "--events", "-o", name}).status, 0);
            QVERIFY(reader.waitForFinished());
            QCOMPARE(reader.readAllStandardOutput(), bytesIn(path("a.csv")));
            QVERIFY(std::filesystem::is_fifo(path(name).toStdString()));
        }
    }

    void aLinkIsFollowedAndPermissionsStay()
    {
        const QFile::Permissions secret = QFile::ReadOwner | QFile::WriteOwner | QFile::ReadUser | QFile::WriteUser;
        QVERIFY(QFile::setPermissions(putBytes(path("data/offsetlab/real.csv"), "old"), secret));
        QVERIFY(QFile::link("data/offsetlab/offsetlab", path("deep")));
        QVERIFY(QFile::link("../real.csv", path("deep/link.csv")));
        QCOMPARE(run({"export", "in.toml", "--lag", "-o", "deep/link.csv"}).status, 0);
        QVERIFY(QFileInfo(path("deep/link.csv")).isSymLink());
        QVERIFY(bytesIn(path("data/offsetlab/real.csv")).contains("time_ms"));
        QCOMPARE(QFile::permissions(path("data/offsetlab/real.csv")), secret);
    }

    void theInputIsNeverOverwritten()
    {
        const QByteArray lesson = bytesIn(path("in.toml"));
        QVERIFY(QFile::link("in.toml", path("soft")) && QFile::link(".", path("here")));
        std::filesystem::create_hard_link(path("in.toml").toStdString(), path("hard").toStdString());
        for (const char* command : {"export in.toml --lag -o", "render soft --at 0 -o", "worksheet in.toml -o"}) {
            for (const QString& output :
                 QStringList{"in.toml", "data/../in.toml", path("in.toml"), "soft", "hard", "here/in.toml"}) {
                const test::Result result = run(QString(command).split(' ') << output);
                QVERIFY2(result.err.startsWith(output + ": this is the command's own input"), qPrintable(result.err));
                QCOMPARE(result.status, 2);
                QCOMPARE(bytesIn(path(output.startsWith('/') ? "in.toml" : output)), lesson);
            }
        }
        QCOMPARE(run({"export", "09-lag", "--lag", "--until", "1s", "-o", "09-lag"}).status, 0);
    }

    void theProgressFileIsNeverOverwritten()
    {
        QCOMPARE(run({"progress", "-o", "data/offsetlab/offsetlab/progress.ini"}).status, 2);
        QVERIFY(!QFile::exists(progressPath()));
        const QByteArray record = bytesIn(test::projectPath("tests/fixtures/course-1/progress.ini"));
        QVERIFY(QFile::link(putBytes(progressPath(), record), path("link.csv")));
        QCOMPARE(run({"progress", "-o", "link.csv"}).status, 2);
        QCOMPARE(bytesIn(progressPath()), record);
    }

    void progressThatCannotBeReadIsNotExported()
    {
        const auto refusal = [this] {
            putBytes(path("a.csv"), "last week's");
            const test::Result result = run({"progress", "-o", "a.csv"});
            return result.status == 2 && bytesIn(path("a.csv")) == "last week's" ? result.err : QString();
        };
        putBytes(progressPath(), "[course-lesson-01-the-log]\nstep 4\n");
        QVERIFY(refusal().startsWith(progressPath() + ": some of its lines cannot be read"));
        QCOMPARE(bytesIn(progressPath()), "[course-lesson-01-the-log]\nstep 4\n");
        QVERIFY(QFile::remove(progressPath()) && QFile::link("progress.ini", progressPath()));
        QCOMPARE(refusal(), progressPath() + ": Too many levels of symbolic links\n");
        QVERIFY(QFile::remove(progressPath()) && QDir().mkdir(progressPath()));
        QCOMPARE(refusal(), progressPath() + ": this is a folder, not a file\n");
    }

    void anyTextGivesValidSvg_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("controls") << QByteArray(R"(\u0000\u0001\b\u000B\f\u001B\u001F)");
        QTest::newRow("no characters") << QByteArray(R"(\uFFFE\uFFFF\U0001F600)");
        QTest::newRow("markup") << QByteArray(R"(]]><a &b;\"')");
    }

    void anyTextGivesValidSvg()
    {
        QFETCH(const QByteArray, text);
        putBytes(path("odd.toml"), QByteArray("title = \"@\"\n[[topic]]\nname = 't'\n"
                                              "[[action]]\nat = 0\ndo = 'produce'\nkey = \"@\"\nvalue = \"@\"\n")
                                       .replace('@', "zq" + text));
        QCOMPARE(run({"render", "odd.toml", "--at", "1s", "-o", "a.svg"}).err, "");
        QXmlStreamReader reader(bytesIn(path("a.svg")));
        QString words;
        while (!reader.atEnd()) {
            words += reader.readNext() == QXmlStreamReader::Characters ? reader.text() : QStringView();
        }
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        QVERIFY(words.contains("zq"));
    }
};

OFFSETLAB_SUITE("output", OutputTest)
#include "tst_output.moc"
