add_library(offsetlab_ui STATIC
    admin/delete_records_dialog.cpp admin/delete_records_dialog.h
    admin/reset_command.cpp admin/reset_command.h
    admin/reset_dialog.cpp admin/reset_dialog.h
    building/builder.cpp building/builder.h
    building/item_dialog.cpp building/item_dialog.h
    building/send_dialog.cpp building/send_dialog.h
    building/setting_editor.cpp building/setting_editor.h
    building/settings_dialog.cpp building/settings_dialog.h
    charts/chart_scale.cpp charts/chart_scale.h
    charts/lag_chart.cpp charts/lag_chart.h
    charts/lag_chart_labels.cpp
    charts/lag_panel.cpp charts/lag_panel.h
    code/code_view.cpp code/code_view.h
    code/java_source.cpp code/java_source.h
    export/csv.cpp export/csv.h
    export/export_commands.cpp export/export_commands.h
    export/paper.cpp export/paper.h
    export/run_tables.cpp export/run_tables.h
    export/view_image.cpp export/view_image.h
    export/worksheet.cpp export/worksheet.h
    files/document.cpp files/document.h
    files/file_commands.cpp files/file_commands.h
    files/ini_file.cpp files/ini_file.h
    files/recovery.cpp files/recovery.h
    files/saving.cpp files/saving.h
    files/writing.cpp files/writing.h
    help/accessibility.cpp help/accessibility.h
    help/glossary.cpp help/glossary.h
    help/glossary_dialog.cpp help/glossary_dialog.h
    help/help_commands.cpp help/help_commands.h
    help/markdown.cpp help/markdown.h
    help/markdown_view.cpp help/markdown_view.h
    help/shortcut_sheet.cpp help/shortcut_sheet.h
    lessons/answer_button.cpp lessons/answer_button.h
    lessons/challenge_panel.cpp lessons/challenge_panel.h
    lessons/challenge_player.cpp lessons/challenge_player.h
    lessons/course.cpp lessons/course.h
    lessons/course_commands.cpp lessons/course_commands.h
    lessons/guide.cpp lessons/guide.h
    lessons/guide_panel.cpp lessons/guide_panel.h
    lessons/lesson_browser.cpp lessons/lesson_browser.h
    lessons/lesson_card.cpp lessons/lesson_card.h
    lessons/lesson_panel.cpp lessons/lesson_panel.h
    lessons/lesson_player.cpp lessons/lesson_player.h
    lessons/picture.cpp lessons/picture.h
    lessons/progress.cpp lessons/progress.h
    lessons/spotlight.cpp lessons/spotlight.h
    narration/challenge_text.cpp narration/challenge_text.h
    narration/lag_text.cpp narration/lag_text.h
    narration/lesson_text.cpp narration/lesson_text.h
    narration/narrator.cpp narration/narrator.h
    narration/narrator_building.cpp
    narration/narrator_handlers.cpp
    narration/narrator_logs.cpp
    narration/narrator_members.cpp
    narration/narrator_moves.cpp
    narration/narrator_offsets.cpp
    narration/narrator_rebalances.cpp
    narration/status_text.cpp narration/status_text.h
    narration/storyteller.cpp narration/storyteller.h
    narration/sweep_text.cpp narration/sweep_text.h
    narration/time_text.cpp narration/time_text.h
    narration/words.cpp narration/words.h
    panels/banner.cpp panels/banner.h
    panels/broker_table.cpp panels/broker_table.h
    panels/consumer_card.cpp panels/consumer_card.h
    panels/consumer_list.cpp panels/consumer_list.h
    panels/detail_tabs.cpp panels/detail_tabs.h
    panels/event_list.cpp panels/event_list.h
    panels/event_list_model.cpp panels/event_list_model.h
    panels/gesture_hint.cpp panels/gesture_hint.h
    panels/group_card.cpp panels/group_card.h
    panels/legend.cpp panels/legend.h
    panels/offsets_model.cpp panels/offsets_model.h
    panels/offsets_topic_view.cpp panels/offsets_topic_view.h
    panels/output_lists.cpp panels/output_lists.h
    panels/producer_card.cpp panels/producer_card.h
    panels/record_details.cpp panels/record_details.h
    panels/rows_model.cpp panels/rows_model.h
    panels/timer_ring.cpp panels/timer_ring.h
    session/part_tag.cpp session/part_tag.h
    session/scenario_file.cpp session/scenario_file.h
    session/session.cpp session/session.h
    session/session_playing.cpp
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
    stage/log_view_keys.cpp
    stage/mark_names.cpp stage/mark_names.h
    stage/marks.cpp stage/marks.h
    stage/sprite.cpp stage/sprite.h
    stage/stage_hit.cpp stage/stage_hit.h
    stage/stage_layout.cpp stage/stage_layout.h
    stage/topic_panel.cpp stage/topic_panel.h
    stage/track_painter.cpp stage/track_painter.h
    theme/choice_button.cpp theme/choice_button.h
    theme/colours.cpp theme/colours.h
    theme/controls.cpp theme/controls.h
    theme/icons.cpp theme/icons.h
    theme/shaped_text.cpp theme/shaped_text.h
    theme/text_line.cpp theme/text_line.h
    theme/theme.cpp theme/theme.h
    timeline/scrubber.cpp timeline/scrubber.h
    timeline/timeline_bar.cpp timeline/timeline_bar.h
    what_if/score_table.cpp what_if/score_table.h
    what_if/sweep_chart.cpp what_if/sweep_chart.h
    what_if/sweep_window.cpp what_if/sweep_window.h
    what_if/what_if_commands.cpp what_if/what_if_commands.h
    what_if/what_if_window.cpp what_if/what_if_window.h
    window/main_window.cpp window/main_window.h
    window/preferences.cpp window/preferences.h
    window/transport_bar.cpp window/transport_bar.h
    window/workspace.cpp window/workspace.h
    code/java_methods.cpp
    code/java_settings.cpp
)
target_link_libraries(offsetlab_ui PUBLIC offsetlab_core Qt6::Widgets Qt6::Charts Qt6::Svg)

if(OFFSETLAB_SANITIZERS)
    # The window spends its time in Qt and the core, so optimising it would only lengthen the build.
    target_compile_options(offsetlab_ui PRIVATE -O0)
endif()

file(GLOB_RECURSE scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.toml)
qt_add_resources(offsetlab_ui scenarios
    BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${scenes} ${PROJECT_SOURCE_DIR}/resources/glossary.md
    PREFIX /
)
