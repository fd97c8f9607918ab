find_package(Qt6 6.8 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg GLOBAL)

add_subdirectory(render)
add_subdirectory(document)
add_subdirectory(panels)
add_subdirectory(tour)

# Widgets wait on the user, so optimising them further would only lengthen the build.
target_compile_options(meander_panels PRIVATE $<$<CONFIG:Release>:-O1>)
