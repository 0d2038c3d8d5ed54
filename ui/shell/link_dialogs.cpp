#include "ui/shell/link_dialogs.h"

#include "ui/documents/link.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/text/sentence.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>

namespace offsetlab {
namespace {

QLineEdit* makeLinkField(const Theme& theme)
{
    auto* field = new QLineEdit;
    field->setObjectName("link");
    // Qt's own limit would cut a long link without a word.
    field->setMaxLength(4 * Link::longest);
    field->setMinimumWidth(theme.px(440));
    return field;
}

QLabel* makeLinkNote(const char* look, const Theme& theme)
{
    QLabel* note = makeLabel({}, look);
    note->setObjectName("note");
    note->setAlignment(Qt::AlignTop);
    note->setMinimumHeight(3 * QFontMetrics(theme.font(13)).height());
    return note;
}

QString reachOf(const QUrl& site)
{
    if (site.isEmpty()) {
        return CopyLinkDialog::tr(
            "Without a site it cannot be clicked, but it opens when it is pasted into Offset Lab.");
    }
    if (site.host() == u"localhost" || site.host().startsWith(u"127.") || site.host() == u"::1") {
        return CopyLinkDialog::tr(
            "This site is on this computer alone. For a class, give the address where Offset Lab is published.");
    }
    return CopyLinkDialog::tr("It opens in a browser, or when it is pasted into Offset Lab.");
}

} // namespace

CopyLinkDialog::CopyLinkDialog(QString fragment, const QString& contents, const QUrl& site, const Theme& theme,
                               QWidget* parent)
    : QDialog(parent)
    , m_fragment(std::move(fragment))
    , m_headline(makeLabel(tr("Copying the link…"), "name"))
    , m_site(new QLineEdit(site.toString()))
    , m_link(makeLinkField(theme))
    , m_note(makeLinkNote("help", theme))
    , m_copy(makeButton(tr("&Copy")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Copy link"));
    m_headline->setObjectName("headline");
    m_site->setObjectName("site");
    m_site->setPlaceholderText(Host::current().isDesktop() ? tr("Where the browser version is published")
                                                           : Host::current().address().toString());
    m_link->setReadOnly(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    m_copy->setProperty("look", "primary");
    buttons->addButton(m_copy, QDialogButtonBox::AcceptRole);
    m_copy->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { copy([this] { accept(); }); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->addRow(m_headline);
    form->addRow(makeLabel(contents));
    form->addRow(tr("&Link"), m_link);
    form->addRow(tr("&Site"), m_site);
    form->addRow(m_note);
    form->addRow(buttons);

    connect(m_site, &QLineEdit::textEdited, this, [this] {
        m_headline->setText(tr("Press Copy to take the link with this site."));
        follow();
    });
    follow();
    m_copy->setFocus();
    copy([this] { m_headline->setText(tr("The link is copied.")); });
}

void CopyLinkDialog::copy(const std::function<void()>& then)
{
    Host::current().copy(this, m_link->text(), [this, then](bool isCopied) {
        if (isCopied) {
            then();
            return;
        }
        m_headline->setText(phrase(tr("Press %1 to copy the link."),
                                   QKeySequence(QKeySequence::Copy).toString(QKeySequence::NativeText)));
        m_link->setFocus();
        m_link->selectAll();
    });
}

void CopyLinkDialog::done(int result)
{
    if (const auto site = Link::siteFrom(m_site->text()); site && m_site->isModified()) {
        emit siteChosen(*site);
    }
    QDialog::done(result);
}

void CopyLinkDialog::follow()
{
    constexpr qsizetype longestInEveryChat = 2000;

    const auto typed = Link::siteFrom(m_site->text());
    m_copy->setEnabled(typed.has_value());
    if (!typed) {
        m_note->setText(typed.error());
        return;
    }
    const QUrl site = typed->isEmpty() ? Host::current().address() : *typed;
    const QString link = site.toString(QUrl::FullyEncoded) + m_fragment;
    m_link->setText(link);
    m_link->setCursorPosition(0);
    m_note->setText(
        paragraph({reachOf(site), link.size() > longestInEveryChat
                                      ? phrase(tr("It has %1 characters, and some chats cut a message at %2."),
                                               link.size(), longestInEveryChat)
                                      : QString()}));
}

OpenLinkDialog::OpenLinkDialog(Check check, const Theme& theme, QWidget* parent)
    : QDialog(parent)
    , m_check(std::move(check))
    , m_link(makeLinkField(theme))
    , m_fault(makeLinkNote("fault", theme))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Open link"));
    m_link->setPlaceholderText(tr("Paste it here"));
    if (const QString copied = QGuiApplication::clipboard()->text(); Link::isMeant(copied)) {
        m_link->setText(copied);
        m_link->selectAll();
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    QPushButton* open = buttons->addButton(tr("&Open"), QDialogButtonBox::AcceptRole);
    open->setProperty("look", "primary");
    open->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_link, &QLineEdit::textEdited, m_fault, &QLabel::clear);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Link"), m_link);
    form->addRow(m_fault);
    form->addRow(buttons);
    m_link->setFocus();
}

void OpenLinkDialog::accept()
{
    m_fault->setText(m_check(m_link->text()));
    if (m_fault->text().isEmpty()) {
        emit chosen(m_link->text());
        QDialog::accept();
    }
}

} // namespace offsetlab
