# Builds consumer/ outside the checkout, in the way that CASE names. Run with `cmake -P`.
# The folder is kept if a step fails.
cmake_minimum_required(VERSION 3.25)

# Runs a command that must succeed, and sets `output`.
function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "Failed (${status}): ${ARGN}\n${out}${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

run(mktemp -d -t "plumb consumer.XXXXXX")
string(STRIP "${output}" work)
# Lets ccache see one build in every such folder.
set(ENV{CCACHE_BASEDIR} "${work}")
unset(ENV{CMAKE_BUILD_TYPE})

file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${work}")
file(COPY_FILE "${README_EXAMPLE}" "${work}/consumer/readme.cpp")
set(configure "${CMAKE_COMMAND}" -S "${work}/consumer" -B "${work}/build" -G "${GENERATOR}"
  "-DCMAKE_CXX_COMPILER=${COMPILER}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)

function(install_plumb)
  run("${CMAKE_COMMAND}" --install "${BINARY_DIR}" --prefix "${work}/staged")
  file(RENAME "${work}/staged" "${work}/prefix") # The package must not depend on where it lies.
  set(configure ${configure} "-Dplumb_ROOT=${work}/prefix" PARENT_SCOPE)
endfunction()

# A repository of the sources as they are now, committed or not.
function(publish_plumb)
  foreach(entry CMakeLists.txt cmake include src)
    file(COPY "${SOURCE_DIR}/${entry}" DESTINATION "${work}/repository")
  endforeach()
  foreach(variable GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE) # Set inside git's hooks.
    unset(ENV{${variable}})
  endforeach()
  set(git git -C "${work}/repository" -c user.name=Test -c user.email=test@example.com)
  run(${git} init --initial-branch=main)
  run(${git} add --all)
  run(${git} commit --no-gpg-sign --no-verify --message=Sources)
  set(configure ${configure} "-DPLUMB_URL=file://${work}/repository" PARENT_SCOPE)
endfunction()

function(expect_same_results)
  run(${configure} ${ARGN})
  run("${CMAKE_COMMAND}" --build "${work}/build")
  run("${work}/build/readme")
  run("${REFERENCE}")
  set(expected "${output}")
  run("${work}/build/print_hash")
  if(NOT output STREQUAL expected)
    message(FATAL_ERROR "The consumer's hash is ${output}, but ours is ${expected}")
  endif()
endfunction()

function(expect_refusal reason)
  execute_process(COMMAND ${configure} ${ARGN}
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE err)
  string(REGEX REPLACE "[ \n]+" " " err "${err}")
  if(status EQUAL 0 OR NOT err MATCHES "${reason}")
    message(FATAL_ERROR "Expected a refusal with \"${reason}\", but got (${status}): ${err}")
  endif()
endfunction()

function(expect_optimised_engine)
  file(STRINGS "${work}/build/compile_commands.json" commands REGEX "command.*plumb_core\\.dir")
  set(unoptimised "${commands}")
  list(FILTER unoptimised EXCLUDE REGEX " -O3 ")
  if(NOT commands OR unoptimised)
    message(FATAL_ERROR "The engine is not optimised: ${unoptimised}")
  endif()
endfunction()

if(CASE STREQUAL "InstalledCoreNeedsNoOtherPackage")
  install_plumb()
  expect_same_results(-DCMAKE_DISABLE_FIND_PACKAGE_EnTT=ON -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON "-DCMAKE_CXX_FLAGS=-O2 -march=native -ffast-math")
elseif(CASE STREQUAL "InstalledSceneLinksIntoASharedLibrary")
  install_plumb()
  expect_same_results(-DWITH_SCENE=ON -DPLUMB_COMPONENTS=scene)
elseif(CASE STREQUAL "InstalledSceneSaysThatItNeedsEnTT")
  install_plumb()
  expect_refusal("scene needs EnTT" -DPLUMB_COMPONENTS=scene -DCMAKE_DISABLE_FIND_PACKAGE_EnTT=ON)
elseif(CASE STREQUAL "FetchedCoreOverridesTheConsumersFlags")
  publish_plumb()
  expect_same_results("-DCMAKE_CXX_FLAGS=-march=native -ffp-contract=fast -flto")
  expect_optimised_engine()
elseif(CASE STREQUAL "FetchedSceneCanBeSwitchedOn")
  publish_plumb()
  run(${configure} -DWITH_SCENE=ON -DPLUMB_BUILD_SCENE=ON)
elseif(CASE STREQUAL "FetchedCoreRefusesFastMath")
  publish_plumb()
  expect_refusal("cannot be built with -ffast-math" -DCMAKE_CXX_FLAGS=-ffast-math)
else()
  message(FATAL_ERROR "No case is named \"${CASE}\"")
endif()

file(REMOVE_RECURSE "${work}")
