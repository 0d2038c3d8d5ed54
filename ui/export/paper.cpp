#include "ui/export/paper.h"

#include "ui/text/markdown.h"
#include "ui/text/words.h"

#include <QAbstractTextDocumentLayout>
#include <QGuiApplication>

namespace offsetlab {

namespace {

// At this resolution a dot is a quarter of a point.
constexpr int dotsInPoint = 4;
constexpr double itemGap = 4 * dotsInPoint;
constexpr double blockGap = 14 * dotsInPoint;
constexpr double footHeight = 20 * dotsInPoint;

QFont paperFont(double points, QFont::Weight weight)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(qRound(points * dotsInPoint));
    font.setWeight(weight);
    return font;
}

} // namespace

Paper::Paper(QIODevice& out, const QString& title)
    : m_writer(&out)
    , m_title(title.simplified())
{
    m_writer.setTitle(m_title);
    m_writer.setCreator(QStringLiteral("Offset Lab"));
    m_writer.setResolution(72 * dotsInPoint);
    m_writer.setPageLayout(
        {QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 15, 18, 12}, QPageLayout::Millimeter});
    m_painter.begin(&m_writer);
}

void Paper::add(const std::vector<Item>& block)
{
    std::vector<Piece> pieces;
    double height = -itemGap;
    for (const Item& item : block) {
        if (Piece piece = layOut(item); !piece.size.isEmpty()) {
            height += piece.size.height() + itemGap;
            pieces.push_back(std::move(piece));
        }
    }
    if (m_y + height > room() && height <= room()) {
        turnPage();
    }
    for (const Piece& piece : pieces) {
        draw(piece);
    }
    m_y += blockGap - itemGap;
}

void Paper::addTable(const QList<Row>& rows)
{
    for (const Row& row : rows) {
        if (m_y + heightOf(row) + (&row == rows.data() ? heightOf(rows.last()) : 0) > room()) {
            turnPage();
            if (&row != rows.data()) {
                draw(rows.first());
            }
        }
        draw(row);
    }
    m_y += blockGap;
}

bool Paper::finish()
{
    signPage();
    return m_painter.end();
}

Paper::Piece Paper::layOut(const Item& item)
{
    const double width = m_writer.width();
    if (const auto* picture = std::get_if<QImage>(&item)) {
        return {.picture = *picture,
                .size = QSizeF(picture->size()).scaled(width * 0.9, room() * 0.45, Qt::KeepAspectRatio)};
    }
    const Text& text = std::get<Text>(item);
    Piece piece{.text = std::make_unique<QTextDocument>(), .indent = text.boxed ? text.points * dotsInPoint * 1.6 : 0};
    piece.text->setDefaultFont(paperFont(text.points, text.weight));
    setInertMarkdown(*piece.text, text.words);
    piece.text->setTextWidth(width - piece.indent);
    piece.size = text.words.isEmpty() ? QSizeF() : piece.text->size();
    return piece;
}

void Paper::draw(const Piece& piece)
{
    if (m_y + piece.size.height() > room() && m_y > 0) {
        turnPage();
    }
    if (!piece.text) {
        m_painter.drawImage(QRectF(QPointF(0, m_y), piece.size), piece.picture);
        m_y += piece.size.height() + itemGap;
        return;
    }
    if (piece.indent > 0) {
        m_painter.setPen(QPen(Qt::black, 0.75 * dotsInPoint));
        m_painter.drawRect(QRectF(dotsInPoint, m_y + piece.indent * 0.1, piece.indent * 0.55, piece.indent * 0.55));
    }
    // Text that is longer than a page is broken between its lines.
    piece.text->setPageSize({piece.size.width(), room()});
    for (int page = 0; page < piece.text->pageCount(); ++page) {
        if (page > 0) {
            turnPage();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRectF(0, page * room(), piece.size.width(), room());
        context.palette.setColor(QPalette::Text, Qt::black);
        m_painter.save();
        m_painter.translate(piece.indent, m_y - context.clip.top());
        m_painter.setClipRect(context.clip);
        piece.text->documentLayout()->draw(&m_painter, context);
        m_painter.restore();
    }
    m_y += std::min(piece.size.height(), room()) + itemGap;
}

double Paper::heightOf(const Row& row)
{
    m_painter.setFont(paperFont(8.5, row.weight));
    double height = 0;
    for (qsizetype column = 0; column < row.cells.size(); ++column) {
        const QRectF cell = cellOf(row, column, room()).adjusted(dotsInPoint, 0, -dotsInPoint, 0);
        height = std::max(height, m_painter.boundingRect(cell, Qt::TextWordWrap, row.cells[column]).height());
    }
    return height + itemGap;
}

QRectF Paper::cellOf(const Row& row, qsizetype column, double height) const
{
    const double narrow = m_writer.width() * std::min(0.74 / static_cast<double>(row.cells.size() - 1), 0.25);
    const double wide = m_writer.width() - narrow * static_cast<double>(row.cells.size() - 1);
    return column == 0 ? QRectF(0, m_y, wide, height)
                       : QRectF(wide + narrow * static_cast<double>(column - 1), m_y, narrow, height);
}

void Paper::draw(const Row& row)
{
    const double height = heightOf(row);
    for (qsizetype column = 0; column < row.cells.size(); ++column) {
        const QRectF cell = cellOf(row, column, height);
        m_painter.setPen(QPen(Qt::lightGray, dotsInPoint / 2.0));
        m_painter.setBrush(row.fills.value(column).isValid() ? QBrush(row.fills[column]) : QBrush());
        m_painter.drawRect(cell);
        m_painter.setPen(Qt::black);
        const int across = column == 0 ? Qt::AlignLeft : Qt::AlignHCenter;
        m_painter.drawText(cell.adjusted(dotsInPoint, 0, -dotsInPoint, 0), across | Qt::AlignVCenter | Qt::TextWordWrap,
                           row.cells[column]);
    }
    m_painter.setBrush(Qt::NoBrush);
    m_y += height;
}

void Paper::turnPage()
{
    signPage();
    m_writer.newPage();
    ++m_page;
    m_y = 0;
}

void Paper::signPage()
{
    const QRectF foot(0, room(), m_writer.width(), footHeight);
    m_painter.setFont(paperFont(8, QFont::Normal));
    m_painter.setPen(Qt::darkGray);
    m_painter.drawText(foot, Qt::AlignBottom,
                       m_painter.fontMetrics().elidedText(m_title, Qt::ElideRight, m_writer.width() * 4 / 5));
    m_painter.drawText(foot, Qt::AlignBottom | Qt::AlignRight, asText(m_page));
}

double Paper::room() const
{
    return m_writer.height() - footHeight;
}

} // namespace offsetlab
