#pragma once

#include "ui/course/guide.h"
#include "ui/kit/theme.h"

#include <QFrame>

class QHBoxLayout;
class QPushButton;
class QScrollArea;

namespace offsetlab {

/// The column beside the stage: a heading, a page whose type shrinks until it fits, and Back and Next.
class GuidePanel : public QFrame {
    Q_OBJECT

signals:
    void termChosen(const QString& term);
    void resetWanted(const std::string& group);
    void closeWanted();

protected:
    /// One try at laying out the page.
    class Page {
    public:
        Page(GuidePanel& panel, int textSize, int width);

        QWidget* widget() const { return m_widget; }
        int width() const { return m_width; }
        QFont font(double share = 1, QFont::Weight weight = QFont::Normal) const;

        void add(QWidget* item) const;
        void addHeading(const QString& text) const;
        void addText(const char* name, const QString& markdown, const QFont& font) const;
        /// On a tinted patch.
        void addNote(const char* name, const QString& markdown, const QColor& fill) const;
        void addButton(const char* name, const QString& label, const std::function<void()>& command) const;

    private:
        QWidget* makeText(const char* name, const QString& markdown, const QFont& font, int width) const;

        GuidePanel& m_panel;
        int m_textSize;
        int m_width;
        QWidget* m_widget;
    };

    GuidePanel(Guide& guide, const Theme& theme);

    virtual void fill(const Page& page) = 0;
    virtual void labelButtons() = 0;
    void refresh();
    void resizeEvent(QResizeEvent* event) override;

    /// For Next, once there is nothing more to it.
    QString exitLabel() const;
    const Theme& theme() const { return m_theme; }
    QPushButton& backButton() const { return *m_back; }
    QPushButton& nextButton() const { return *m_next; }
    /// Between Back and Next.
    QHBoxLayout& middle() const { return *m_middle; }

private:
    Theme m_theme;
    Occasion m_occasion;
    QScrollArea* m_scroller;
    QPushButton* m_back;
    QPushButton* m_next;
    QHBoxLayout* m_middle;
};

} // namespace offsetlab
