include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/plumb)

# Builds all that `cmake --install` needs, and no tests.
add_custom_target(plumb_installed)

# Each part has an export file of its own, so that the core loads without the scene's EnTT.
function(plumb_install_part part)
  add_dependencies(plumb_installed plumb_${part})
  set_target_properties(plumb_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS plumb_${part} EXPORT plumb-${part}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT plumb-${part} NAMESPACE plumb:: DESTINATION ${package_dir})
endfunction()

plumb_install_part(core)
plumb_install_part(net)
install(DIRECTORY include/plumb TYPE INCLUDE FILES_MATCHING PATTERN *.hpp PATTERN *.h)
install(FILES LICENSE TYPE DOC)

if(TARGET plumb_scene)
  plumb_install_part(scene)
endif()

if(TARGET plumb_jolt)
  plumb_install_part(jolt)
  install(TARGETS plumb_jolt_module LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

if(TARGET plumb_cli)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET plumb_cli APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})
  install(TARGETS plumb_cli)
  add_dependencies(plumb_installed plumb_cli)
endif()

write_basic_package_version_file(plumb-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/plumb-config.cmake ${PROJECT_BINARY_DIR}/plumb-config-version.cmake
  DESTINATION ${package_dir})
