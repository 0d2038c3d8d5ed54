#pragma once

#include <QFont>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

#include <memory>
#include <variant>

namespace offsetlab {

/// A4 pages as PDF, filled with blocks that are each kept on one page where they fit.
class Paper {
public:
    struct Text {
        /// Markdown, which can load nothing.
        QString words;
        double points = 10.5;
        QFont::Weight weight = QFont::Normal;
        /// Has a box in front, to tick.
        bool boxed = false;
    };
    /// A line of a table, in plain text. The first cell is the wide one.
    struct Row {
        QStringList cells;
        /// For each cell, or for none.
        QList<QColor> fills;
        QFont::Weight weight = QFont::Normal;
    };
    using Item = std::variant<Text, QImage>;

    /// `title` is plain text, and stands at the foot of each page.
    Paper(QIODevice& out, const QString& title);

    void add(const std::vector<Item>& block);
    /// Its first row is repeated on each page.
    void addTable(const QList<Row>& rows);
    void turnPage();
    bool finish();

private:
    /// One item, laid out.
    struct Piece {
        std::unique_ptr<QTextDocument> text;
        QImage picture;
        QSizeF size;
        double indent = 0;
    };

    Piece layOut(const Item& item);
    void draw(const Piece& piece);
    double heightOf(const Row& row);
    QRectF cellOf(const Row& row, qsizetype column, double height) const;
    void draw(const Row& row);
    void signPage();
    double room() const;

    QPdfWriter m_writer;
    QPainter m_painter;
    QString m_title;
    int m_page = 1;
    double m_y = 0;
};

} // namespace offsetlab
