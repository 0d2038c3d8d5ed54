#pragma once

#include "core/teaching/skill.h"

#include <QWidget>

#include <functional>

class QCheckBox;

namespace offsetlab {

/// A box to tick for each skill.
class SkillBoxes : public QWidget {
    Q_OBJECT

public:
    SkillBoxes(const std::vector<Skill>& ticked, int columns, const std::function<QString(Skill)>& noteOn = {});

    std::vector<Skill> skills() const;

signals:
    void changed();

private:
    QList<QCheckBox*> m_boxes;
};

} // namespace offsetlab
