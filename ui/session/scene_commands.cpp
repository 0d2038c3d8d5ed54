#include "ui/session/scene_commands.h"

#include "core/views/directory.h"
#include "core/views/real_clients.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"
#include "ui/session/ui_context.h"
#include "ui/text/words.h"

#include <QBoxLayout>
#include <QMenu>

namespace offsetlab {

QMenu* addItemMenu(QBoxLayout& row, const UiContext& context, const Subject& subject, QWidget* card)
{
    SceneCommands* builder = context.builder;
    const std::optional<ConsumerId> consumer =
        subject.scope == Scope::Consumer ? findConsumer(context.world(), subject.name) : std::nullopt;
    if (builder == nullptr || (consumer && isReal(context.world(), *consumer))) {
        return nullptr;
    }
    const QString purpose = phrase(QMenu::tr("Settings and more for %1"), subject.name);
    QPushButton* button = makeQuietButton({}, purpose);
    button->setObjectName("itemMenu");
    button->setAccessibleName(purpose);
    button->setIcon(moreIcon(context.theme.colours.muted));
    button->setIconSize({context.theme.px(14), context.theme.px(14)});
    button->setFixedSize(context.theme.px(22), context.theme.px(19));

    auto* menu = new QMenu(button);
    menu->addAction(QMenu::tr("Settings…"), menu, [builder, subject] { builder->showSettings(subject); });
    menu->addAction(QMenu::tr("Rename…"), menu, [builder, subject] { builder->rename(subject); });
    menu->addAction(QMenu::tr("Remove"), menu, [builder, subject] { builder->remove(subject); });
    menu->addSeparator();
    attachMenu(*button, *menu);
    concealUntilHover(button, card);
    row.addWidget(button);
    return menu;
}

} // namespace offsetlab
