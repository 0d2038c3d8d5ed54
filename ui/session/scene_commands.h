#pragma once

#include "core/scenario/specs.h"

#include <string>

class QBoxLayout;
class QMenu;

namespace offsetlab {

struct UiContext;

/// The commands that build a scene, as the panels offer them.
class SceneCommands {
public:
    virtual ~SceneCommands() = default;

    /// A topic, a producer or a group.
    virtual void add(Scope scope) = 0;
    virtual void addPartition(const std::string& topic) = 0;
    virtual void rename(const Subject& subject) = 0;
    virtual void remove(const Subject& subject) = 0;
    virtual void send(const std::string& topic) = 0;
    /// For a group or a consumer.
    virtual void subscribe(const Subject& who) = 0;
    virtual void showSettings(const Subject& subject) = 0;
    /// Each starts with the first topic or group where the name is empty.
    virtual void resetOffsets(const std::string& group) = 0;
    virtual void deleteRecords(const std::string& topic) = 0;
    /// Gives a group a new topic to write to, and makes it commit in transactions.
    virtual void addOutputTopic(const std::string& group) = 0;
};

/// Adds the button that offers a subject's settings, renaming and removal, if the scene can be built on.
/// It shows while the pointer is over `card`. Returns its menu, or else null.
QMenu* addItemMenu(QBoxLayout& row, const UiContext& context, const Subject& subject, QWidget* card);

} // namespace offsetlab
