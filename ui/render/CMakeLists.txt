find_package(VTK 9.4 REQUIRED COMPONENTS CommonCore CommonDataModel CommonTransforms FiltersCore FiltersSources
  RenderingCore RenderingOpenGL2 GUISupportQt ChartsCore RenderingContext2D)

# Each group is compiled as one file, since VTK's and Qt's headers take most of the time. VTK's OpenGL loader (stage)
# and Qt's OpenGL headers (view) must stay apart.
set(host appearance.cpp arrows.cpp colouring.cpp geometry.cpp geometry_bonds.cpp navigation.cpp occlusion.cpp
         picking.cpp pore_shape.cpp projection.cpp ticks.cpp)
set(stage brick_order.cpp field_buffer.cpp gl_array.cpp meshes.cpp overlay_actors.cpp pore_mesh.cpp pore_painter.cpp
          sample_buffers.cpp sample_painter.cpp sample_shaders.cpp stage.cpp)
set(view canvas.cpp figure.cpp movie_writer.cpp offscreen_window.cpp opengl_support.cpp scene_view.cpp
  scene_view_input.cpp)
set(flat chart.cpp legend.cpp markings.cpp painter_device.cpp plot_view.cpp slice_handle.cpp)
foreach(group host stage view flat)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_library(meander_render STATIC ${host} ${stage} ${view} ${flat})
set_target_properties(meander_render PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# oneTBB has a function called emit.
target_compile_definitions(meander_render PRIVATE QT_NO_EMIT)
target_link_libraries(meander_render PUBLIC meander_model Qt6::Widgets
  PRIVATE ${VTK_LIBRARIES} Qt6::OpenGLWidgets TBB::tbb)
vtk_module_autoinit(TARGETS meander_render MODULES ${VTK_LIBRARIES})

set(shaders atom.frag atom.vert bond.frag bond.vert colours.glsl common.glsl cut.frag cut.vert pore.glsl probe.frag
            probe.vert sprite.frag sprite.vert surface.frag surface.vert)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/resources/shaders/)
qt_add_resources(meander_render shaders PREFIX /shaders BASE ${PROJECT_SOURCE_DIR}/resources/shaders FILES ${shaders})
