# What `cmake --install` puts under the prefix. The conda recipe and the portable archive both start from it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(programs meander-cli)
if(MEANDER_WINDOW)
  list(APPEND programs meander)
endif()
set(libraries meander_library)
foreach(optional meander_cuda meander_mpi)
  if(TARGET ${optional})
    list(APPEND libraries ${optional})
  endif()
endforeach()
add_custom_target(meander_installed)
add_dependencies(meander_installed ${programs} ${libraries})

# Each finds Meander's libraries by its own place, so an installed tree can be moved.
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries};${CMAKE_INSTALL_RPATH}")
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "$ORIGIN;${CMAKE_INSTALL_RPATH}")

# The component "library"
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Meander)
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(meander.pc.in meander.pc @ONLY)
# Releases only add to the C interface, so any later one will do.
write_basic_package_version_file(MeanderConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS meander_library EXPORT Meander LIBRARY PUBLIC_HEADER INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET meander_cuda)
  install(TARGETS meander_cuda)
endif()
install(EXPORT Meander NAMESPACE Meander:: FILE MeanderConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/MeanderConfigVersion.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/meander.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/app/library/example DESTINATION ${CMAKE_INSTALL_DATADIR}/meander)

# The component "programs"
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS ${programs})
if(TARGET meander_mpi)
  install(TARGETS meander_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
install(FILES ${PROJECT_SOURCE_DIR}/resources/samples/gold-stretch.dump.gz
  DESTINATION ${CMAKE_INSTALL_DATADIR}/meander/samples)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/meander)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/meander)

foreach(program ${programs})
  install(CODE "
    set(program [[$<TARGET_FILE:${program}>]])
    set(template [[${CMAKE_CURRENT_SOURCE_DIR}/man/${program}.1.in]])
    set(page [[${CMAKE_CURRENT_BINARY_DIR}/${program}.1]])
    set(PROJECT_VERSION ${PROJECT_VERSION})
    include([[${CMAKE_CURRENT_SOURCE_DIR}/man/fill_page.cmake]])")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()

if(MEANDER_WINDOW)
  set(id org.meander.Meander)
  install(FILES desktop/${id}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES desktop/${id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
  install(FILES desktop/${id}.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/meander.svg RENAME ${id}.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
