add_library(meander_panels STATIC
  banner.cpp batch_figure.cpp dialogs.cpp edits.cpp field_choice.cpp graphics_report.cpp inspector.cpp main_window.cpp
  main_window_files.cpp main_window_menus.cpp main_window_tool_bar.cpp status_bar.cpp timeline.cpp
  drawer/check_page.cpp drawer/convergence_page.cpp drawer/drawer.cpp drawer/field_plots.cpp drawer/frames_page.cpp
  drawer/plot_page.cpp drawer/pore_size_page.cpp drawer/results_page.cpp drawer/lazy_table_model.cpp drawer/table_page.cpp
  drawer/table_pages.cpp drawer/histogram_page.cpp drawer/interface_page.cpp drawer/sub_volume_page.cpp
  export/data_exports.cpp export/figure_dialog.cpp export/figure_form.cpp export/movie_recorder.cpp
  export/export_dialog.cpp export/export_form.cpp export/plot_dialog.cpp
  sidebar/appearance_section.cpp sidebar/bond_section.cpp sidebar/cell_section.cpp sidebar/colour_section.cpp
  sidebar/current_section.cpp sidebar/electrode_section.cpp sidebar/file_section.cpp sidebar/pair_list.cpp
  sidebar/pore_section.cpp sidebar/read_options.cpp sidebar/result_card.cpp sidebar/result_section.cpp
  sidebar/section.cpp sidebar/setting_rows.cpp sidebar/selection_section.cpp sidebar/sidebar.cpp sidebar/solve_section.cpp
  sidebar/visibility_section.cpp sidebar/volume_section.cpp sidebar/crop_section.cpp sidebar/label_list.cpp
  sidebar/label_switch.cpp sidebar/measure_section.cpp sidebar/plane_section.cpp sidebar/remedy_section.cpp
  sidebar/junction_section.cpp sidebar/density_section.cpp state/density_surface.cpp drawer/displacement_page.cpp
  sidebar/catalogue_sections.cpp sidebar/doubts.cpp sidebar/path_advice.cpp sidebar/radius_section.cpp state/host.cpp
  state/compose_scene.cpp state/editor.cpp state/view_options.cpp state/presenter.cpp state/scene_parts.cpp
  state/view_state.cpp state/workspace.cpp state/crop_box.cpp state/image_scene.cpp state/label_scheme.cpp
  widgets/controls.cpp widgets/file_dialogs.cpp widgets/form.cpp widgets/notice_list.cpp widgets/text.cpp
  widgets/theme.cpp widgets/wording.cpp)
target_sources(meander_panels PRIVATE drawer/sweep_page.cpp)
target_sources(meander_panels PRIVATE
  main_window_study.cpp manual/manual.cpp manual/manual_view.cpp study/comparison.cpp study/offer_bar.cpp study/recovery.cpp
  study/sample_bar.cpp study/study.cpp study/study_dialogs.cpp study/study_model.cpp study/study_opening.cpp
  study/study_page.cpp study/study_plot.cpp study/study_results.cpp study/study_table.cpp study/study_view.cpp)
set_target_properties(meander_panels PROPERTIES AUTOMOC ON)
target_link_libraries(meander_panels PUBLIC meander_document meander_render Qt6::Widgets PRIVATE Qt6::Svg)

# The pipeline and the renderer do the heavy work.
target_compile_options(meander_panels PRIVATE $<$<CONFIG:Release>:-O1>)

# The window finds the manual from its own place. Links give a build tree the layout of an installed one.
include(GNUInstallDirs)
file(RELATIVE_PATH to_manual ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/doc/meander)
set_source_files_properties(manual/manual.cpp PROPERTIES COMPILE_DEFINITIONS MEANDER_PROGRAMS_TO_MANUAL="${to_manual}/docs")
cmake_path(APPEND PROJECT_BINARY_DIR bin ${to_manual} OUTPUT_VARIABLE built_manual)
cmake_path(NORMAL_PATH built_manual)
cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${built_manual} in_build_tree)
if(in_build_tree)
  file(MAKE_DIRECTORY ${built_manual})
  foreach(part docs README.md)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${built_manual}/${part} SYMBOLIC)
  endforeach()
endif()

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(meander_panels look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/style/window.qss)
