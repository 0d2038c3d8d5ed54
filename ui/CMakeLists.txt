add_library(offsetlab_ui STATIC
    charts/chart_scale.cpp charts/chart_scale.h
    charts/lag_chart.cpp charts/lag_chart.h
    charts/lag_chart_labels.cpp
    charts/lag_panel.cpp charts/lag_panel.h
    narration/narrator.cpp narration/narrator.h
    narration/narrator_building.cpp
    narration/narrator_members.cpp
    narration/narrator_offsets.cpp
    narration/status_text.cpp narration/status_text.h
    narration/storyteller.cpp narration/storyteller.h
    narration/words.cpp narration/words.h
    panels/banner.cpp panels/banner.h
    panels/consumer_card.cpp panels/consumer_card.h
    panels/detail_tabs.cpp panels/detail_tabs.h
    panels/event_list.cpp panels/event_list.h
    panels/event_list_model.cpp panels/event_list_model.h
    panels/gesture_hint.cpp panels/gesture_hint.h
    panels/group_card.cpp panels/group_card.h
    panels/legend.cpp panels/legend.h
    panels/offsets_model.cpp panels/offsets_model.h
    panels/producer_card.cpp panels/producer_card.h
    panels/record_details.cpp panels/record_details.h
    panels/timer_ring.cpp panels/timer_ring.h
    session/scenario_file.cpp session/scenario_file.h
    session/session.cpp session/session.h
    session/view_state.cpp session/view_state.h
    stage/bookmark_drag.cpp stage/bookmark_drag.h
    stage/bubble.cpp stage/bubble.h
    stage/flight_layer.cpp stage/flight_layer.h
    stage/key_tints.cpp stage/key_tints.h
    stage/lane_metrics.cpp stage/lane_metrics.h
    stage/log_camera.cpp stage/log_camera.h
    stage/log_motion.cpp stage/log_motion.h
    stage/log_painter.cpp stage/log_painter.h
    stage/log_view.cpp stage/log_view.h
    stage/marks.cpp stage/marks.h
    stage/stage_hit.cpp stage/stage_hit.h
    stage/stage_layout.cpp stage/stage_layout.h
    stage/topic_panel.cpp stage/topic_panel.h
    stage/track_painter.cpp stage/track_painter.h
    theme/choice_button.cpp theme/choice_button.h
    theme/controls.cpp theme/controls.h
    theme/icons.cpp theme/icons.h
    theme/text_line.cpp theme/text_line.h
    theme/theme.cpp theme/theme.h
    window/main_window.cpp window/main_window.h
    window/preferences.cpp window/preferences.h
    window/transport_bar.cpp window/transport_bar.h
    window/workspace.cpp window/workspace.h
)
target_link_libraries(offsetlab_ui PUBLIC offsetlab_core Qt6::Widgets Qt6::Charts)

qt_add_resources(offsetlab_ui scenarios
    BASE ${PROJECT_SOURCE_DIR}/resources
    FILES
        ${PROJECT_SOURCE_DIR}/resources/scenarios/first-look.toml
        ${PROJECT_SOURCE_DIR}/resources/scenarios/online-shop.toml
    PREFIX /
)

# Parsing Qt's headers is most of the first build's time.
target_precompile_headers(offsetlab_ui PRIVATE
    <QApplication> <QBoxLayout> <QFrame> <QPainter> <QPushButton> <QTimer> <chrono> <deque> <map> <tl/expected.hpp>
)
