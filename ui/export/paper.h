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
    using Item = std::variant<Text, QImage>;

    /// `title` is plain text, and stands at the foot of each page.
    Paper(QIODevice& out, const QString& title);

    void add(const std::vector<Item>& block);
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
    void turnPage();
    void signPage();
    double room() const;

    QPdfWriter m_writer;
    QPainter m_painter;
    QString m_title;
    int m_page = 1;
    double m_y = 0;
};

} // namespace offsetlab
