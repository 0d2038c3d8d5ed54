#pragma once

#include "ui/session/ui_context.h"

#include <QBoxLayout>
#include <QWidget>

namespace offsetlab {

/// A card for each consumer that a group has at the moment.
class ConsumerList : public QWidget {
    Q_OBJECT

public:
    ConsumerList(const UiContext& context, GroupId group, QBoxLayout::Direction direction, QWidget* parent = nullptr);

private:
    struct Shown {
        ConsumerId id{};
        std::string name;
        QWidget* card = nullptr;
    };

    void refresh();

    UiContext m_context;
    GroupId m_group;
    std::vector<Shown> m_shown;
};

} // namespace offsetlab
