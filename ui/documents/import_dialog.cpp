#include "ui/documents/import_dialog.h"

#include "core/importing/description.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/kit/theme.h"
#include "ui/text/fonts.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QTimer>

namespace offsetlab {

namespace {

QPlainTextEdit* addBox(QVBoxLayout& layout, const char* name, const QString& caption, int stretch)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(name);
    box->setProperty("look", "field");
    box->setTabChangesFocus(true);
    QLabel* label = makeLabel(caption, "name");
    box->setAccessibleName(caption);
    layout.addWidget(label);
    layout.addWidget(box, stretch);
    return box;
}

} // namespace

tl::expected<Paste, QString> pasteFrom(const QString& path)
{
    QFile file(path);
    const QString name = Host::current().shown(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return tl::make_unexpected(
            phrase(ImportDialog::tr("%1: %2"), name,
                   QFileInfo(path).isDir() ? ImportDialog::tr("this is a folder") : file.errorString()));
    }
    return Paste{name.toStdString(), QTextStream(&file).read(largestPaste + 1).toStdString()};
}

ImportDialog::ImportDialog(const QString& table, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_scale(new QCheckBox(tr("&Scale the lag down until it fits")))
    , m_leaveOut(new QCheckBox(tr("&Leave those settings out")))
    , m_import(makeButton(tr("Import")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Import from a real cluster"));
    auto* layout = new QVBoxLayout(this);
    m_table = addBox(*layout, "table", tr("Paste the output of kafka-consumer-groups --describe"), 3);
    m_settings = addBox(
        *layout, "settings",
        tr("And, if you have them, the .properties of a consumer, a producer or a broker. Credentials are not kept"),
        2);
    m_notes = addBox(*layout, "notes", tr("What comes of it"), 3);
    m_notes->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* choose = makeButton(tr("Add a &file…"));
    m_import->setProperty("look", "primary");
    buttons->addButton(choose, QDialogButtonBox::ResetRole);
    buttons->addButton(m_import, QDialogButtonBox::AcceptRole);

    // A paste arrives whole, but a large one takes too long to read again at every key.
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->callOnTimeout(this, &ImportDialog::refresh);
    for (QPlainTextEdit* box : {m_table, m_settings}) {
        box->setFont(codeFont());
        box->setLineWrapMode(QPlainTextEdit::NoWrap);
        connect(box, &QPlainTextEdit::textChanged, pause, [this, pause] {
            m_import->setEnabled(false);
            pause->start(150);
        });
    }
    for (QCheckBox* consent : {m_scale, m_leaveOut}) {
        consent->setProperty("look", "item");
        consent->hide();
        layout->addWidget(consent);
        connect(consent, &QCheckBox::toggled, this, &ImportDialog::refresh);
    }
    layout->addWidget(buttons);
    connect(choose, &QPushButton::clicked, this, [this] {
        Host::current().chooseFile(this, {windowTitle(), {}, tr("All files (*)")},
                                   [self = QPointer(this)](const QString& path) {
                                       if (self) {
                                           self->addFile(path);
                                       }
                                   });
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] { emit imported(m_scene.value()); });
    m_table->setPlainText(table);
    pause->stop();
    refresh();
    resize(QSize(theme.px(900), theme.px(560)).boundedTo(parent->size()));
}

void ImportDialog::addFile(const QString& path)
{
    const auto paste = pasteFrom(path);
    if (!paste) {
        showMessage(this, tr("That file could not be read."), paste.error());
    } else if (paste->text.size() <= largestPaste && hasDescription(paste->text)) {
        m_table->appendPlainText(asText(paste->text));
    } else if (const auto known = std::ranges::find(m_files, paste->name, &Paste::name); known != m_files.end()) {
        *known = *paste;
    } else {
        m_files.push_back(*paste);
    }
    refresh();
}

void ImportDialog::refresh()
{
    std::vector<Paste> pastes;
    for (const auto& [box, name] : {std::pair(m_table, tr("the table")), std::pair(m_settings, tr("the settings"))}) {
        if (const QString text = box->toPlainText(); !text.trimmed().isEmpty()) {
            pastes.push_back({name.toStdString(), text.toStdString()});
        }
    }
    pastes.insert(pastes.end(), m_files.begin(), m_files.end());
    const auto outcome = importScene(pastes, {m_scale->isChecked(), m_leaveOut->isChecked()});
    QStringList lines;
    if (outcome) {
        for (const GroupSpec& group : outcome->scenario.groups) {
            lines << phrase(tr("The group %1, on %2."), group.name, Words::names(group.topics));
        }
    } else if (!pastes.empty()) {
        lines << tr("It cannot be imported yet:");
    }
    for (const std::string& line : outcome ? outcome->notes : outcome.error().messages) {
        lines << asText(line);
    }
    m_notes->setPlainText(pastes.empty() ? QString() : lines.join(u'\n'));
    for (const auto& [box, remedy] :
         {std::pair(m_scale, &Consent::toScaleLag), std::pair(m_leaveOut, &Consent::toLeaveOutSettings)}) {
        box->setVisible(box->isChecked() || (!outcome && outcome.error().remedy == remedy));
    }
    m_scene = outcome ? std::optional(outcome->scenario) : std::nullopt;
    m_import->setEnabled(outcome.has_value());
}

} // namespace offsetlab
