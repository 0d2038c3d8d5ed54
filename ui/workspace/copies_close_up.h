#pragma once

#include "ui/session/ui_context.h"
#include "ui/stage/chip_strip.h"

#include <QWidget>

namespace offsetlab {

class TextLine;

/// One partition that has several copies: what each broker has, what its producer was told, and what a group has done.
class CopiesCloseUp : public QWidget {
    Q_OBJECT

public:
    CopiesCloseUp(const UiContext& context, TopicPartition partition, std::optional<GroupId> group,
                  QWidget* parent = nullptr);

private:
    QWidget* makeKafkaCard();
    QWidget* makeProducerSide(ProducerId producer) const;
    QWidget* makeGroupSide(GroupId group) const;
    QWidget* makeStripCard(QWidget* side, const QString& name, const ChipStrip::Source& source) const;
    /// Kept up to date, with the detail as its shorter form.
    TextLine* makeFigures(const char* name, const std::function<Sentence()>& figures) const;
    std::vector<ChipStrip::Chip> sends(OffsetRange window) const;
    std::vector<ChipStrip::Chip> receipts(GroupId group, OffsetRange window) const;

    UiContext m_context;
    TopicPartition m_partition;
    std::optional<GroupId> m_group;
};

} // namespace offsetlab
