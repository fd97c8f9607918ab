# Each group is compiled as one file, since Qt's headers take most of the time.
set(text facts.cpp markup.cpp math.cpp script.cpp typesetting.cpp)
set(lessons lesson.cpp pictures.cpp sketch.cpp study.cpp
  lessons/balance.cpp lessons/closing.cpp lessons/clusters.cpp lessons/current.cpp lessons/electrodes.cpp
  lessons/gradient.cpp lessons/graph.cpp lessons/network.cpp lessons/number.cpp lessons/dump.cpp
  lessons/periodic.cpp lessons/pores.cpp lessons/solver.cpp lessons/route.cpp lessons/chemistry.cpp
  lessons/averaging.cpp)
set(window formula_view.cpp guide.cpp borrowed_window.cpp page_view.cpp panel.cpp spotlight.cpp tour.cpp
  tour_setup.cpp view_layer.cpp own_work.cpp)
foreach(group text lessons window)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_library(meander_tour STATIC ${text} ${lessons} ${window})
set_target_properties(meander_tour PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(meander_tour PUBLIC meander_panels)
# The pipeline does the heavy work.
target_compile_options(meander_tour PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/tour/*.md)
qt_add_resources(meander_tour tour PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${pages})
