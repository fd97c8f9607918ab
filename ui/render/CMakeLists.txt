find_package(VTK 9.4 REQUIRED COMPONENTS CommonCore CommonDataModel CommonTransforms FiltersCore FiltersSources
  RenderingCore RenderingOpenGL2 GUISupportQt ChartsCore RenderingContext2D)
find_package(OpenGL REQUIRED COMPONENTS EGL)

# Each group is compiled as one file, since VTK's and Qt's headers take most of the time. VTK's OpenGL loader (gl)
# and Qt's OpenGL headers (view) must stay apart.
set(host scene/appearance.cpp scene/arrows.cpp scene/colouring.cpp scene/geometry.cpp scene/geometry_bonds.cpp scene/navigation.cpp scene/occlusion.cpp
         scene/picking.cpp scene/pore_shape.cpp scene/projection.cpp charts/ticks.cpp)
set(gl gl/brick_order.cpp gl/field_buffer.cpp gl/gl_array.cpp gl/meshes.cpp gl/overlay_actors.cpp gl/pore_mesh.cpp gl/pore_painter.cpp
          gl/sample_buffers.cpp gl/sample_painter.cpp gl/sample_shaders.cpp gl/scene_renderer.cpp gl/slice_actors.cpp)
set(view view/canvas.cpp view/figure.cpp view/movie_writer.cpp view/offscreen_window.cpp view/opengl_support.cpp view/scene_view.cpp
  view/scene_view_input.cpp view/gl_context.cpp view/movie_formats.cpp)
set(flat charts/chart.cpp view/legend.cpp view/markings.cpp view/painter_device.cpp charts/plot_view.cpp view/slice_handle.cpp
  view/knobs.cpp charts/series_marks.cpp charts/plot_file.cpp)
foreach(group host gl view flat)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_library(meander_render STATIC ${host} ${gl} ${view} ${flat})
set_target_properties(meander_render PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# oneTBB has a function called emit.
target_compile_definitions(meander_render PRIVATE QT_NO_EMIT)
target_link_libraries(meander_render PUBLIC meander_model Qt6::Widgets
  PRIVATE ${VTK_LIBRARIES} Qt6::OpenGLWidgets Qt6::Svg OpenGL::EGL TBB::tbb)
vtk_module_autoinit(TARGETS meander_render MODULES ${VTK_LIBRARIES})

set(shaders atom.frag atom.vert bond.frag bond.vert colours.glsl common.glsl cut.frag cut.vert pore.glsl probe.frag
            probe.vert sprite.frag sprite.vert surface.frag surface.vert)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/resources/shaders/)
qt_add_resources(meander_render shaders PREFIX /shaders BASE ${PROJECT_SOURCE_DIR}/resources/shaders FILES ${shaders})
