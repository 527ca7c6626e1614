# OpenCV and Pillow as extension modules for Pyodide.
# Takes SOURCES (the unpacked sources) and PYTHON_HEADERS (with pyconfig.h set for 32 bits).
cmake_minimum_required(VERSION 3.25)
# A test that linked would first build all of the C and C++ libraries, which Pyodide brings.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(engine C CXX)

# Pyodide's ABI. The optimisation is chosen for each target below.
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS "-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 -fvisibility=hidden -w")
  set(CMAKE_${language}_FLAGS_RELEASE "-O2 -DNDEBUG")
endforeach()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(OPENCV ${SOURCES}/opencv/opencv)

function(set_options value)
  foreach(name ${ARGN})
    set(${name} ${value} CACHE BOOL "" FORCE)
  endforeach()
endfunction()

# Leaves uncompiled each source of `target` that matches `unwanted` and not `wanted`. Pyodide binds
# a function when it is first called, so one that is never called need not exist, unless its
# address is taken.
function(leave_out target unwanted wanted)
  get_target_property(sources ${target} SOURCES)
  set(kept ${sources})
  list(FILTER sources EXCLUDE REGEX "${unwanted}")
  list(FILTER kept INCLUDE REGEX "${wanted}")
  set_target_properties(${target} PROPERTIES SOURCES "${sources};${kept}")
endfunction()

function(add_extension name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .so RUNTIME_OUTPUT_DIRECTORY modules)
  target_include_directories(${name} PRIVATE ${PYTHON_HEADERS})
  # binaryen 117 fails on these modules, and -O0 is what keeps it out of the link.
  target_link_options(${name} PRIVATE -O0 -g0 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit_${name}
    -Wl,--gc-sections,--strip-debug,--compress-relocations)
endfunction()

# OpenCV

set(BUILD_LIST core,imgproc,dnn,python_bindings_generator CACHE STRING "" FORCE)
set(CPU_BASELINE "" CACHE STRING "" FORCE)
set(CPU_DISPATCH "" CACHE STRING "" FORCE)
set(OPENCV_SKIP_PYTHON_LOADER ON)
# Otherwise the flag that silences each warning is tried out, which takes minutes.
set_options(ON ENABLE_NOISY_WARNINGS)
set_options(ON CV_ENABLE_INTRINSICS BUILD_JPEG BUILD_PROTOBUF BUILD_WEBP BUILD_ZLIB)
set_options(OFF BUILD_SHARED_LIBS BUILD_JAVA BUILD_TESTS BUILD_PERF_TESTS BUILD_opencv_apps CV_TRACE
  ENABLE_CCACHE ENABLE_LIBJPEG_TURBO_SIMD ENABLE_PRECOMPILED_HEADERS OPENCV_DNN_TFLITE)
foreach(feature 1394 ADE AVIF EIGEN FFMPEG FLATBUFFERS GSTREAMER GTK IPP ITT JASPER LAPACK OBSENSOR
    OPENCL OPENEXR OPENJPEG PNG PTHREADS_PF TIFF V4L VA VA_INTEL VTK)
  set_options(OFF WITH_${feature})
endforeach()
add_subdirectory(${OPENCV} opencv EXCLUDE_FROM_ALL)

# Of dnn: the ONNX importer, and the layers that the shipped networks use.
set(LAYERS batch_norm blank concat const convolution elementwise eltwise flatten fully_connected
  gemm matmul nary_eltwise not_implemented permute pooling reshape resize scale split)
list(JOIN LAYERS "|" LAYERS)
leave_out(opencv_dnn
  "/(caffe|darknet|int8layers|ocl4dnn|tensorflow|tflite|torch|vkcom)/|_layers?\\.cpp|/(layer_norm|model|net_quantization|nms|fast_norm|softmax|net_cann|op_(cann|cuda|webnn))\\.cpp"
  "/src/layers/(${LAYERS})_layers?\\.cpp")
leave_out(opencv_core
  "/(command_line_parser|conjugate_gradient|cuda_[a-z_]+|directx|downhill_simplex|gl_core_3_1|glob|lda|lpsolver|matrix_sparse|opengl|out|pca|persistence[a-z0-9_]*|va_intel)\\.cpp"
  "^$")
leave_out(opencv_imgproc
  "/(accum|bilateral_filter|blend|clahe|colormap|corner|cornersubpix|demosaicing|emd|emd_new|featureselect|gabor|generalized_hough|grabcut|hough|intelligent_scissors|lsd|min_enclosing_triangle|phasecorr|segmentation|spatialgradient|stackblur|subdivision2d)\\."
  "^$")
leave_out(libjpeg-turbo "jpeg1[26]-static" "^$")
leave_out(libwebp "/(enc|mux|sharpyuv)/|_(enc|mips|msa|neon|sse)[^/]*\\.c" "/picture_enc\\.c")

set(BINDINGS ${OPENCV}/modules/python/src2)
add_extension(cv2 ${BINDINGS}/cv2.cpp ${BINDINGS}/cv2_convert.cpp ${BINDINGS}/cv2_highgui.cpp
  ${BINDINGS}/cv2_numpy.cpp ${BINDINGS}/cv2_util.cpp)
add_dependencies(cv2 gen_opencv_python_source)
target_include_directories(cv2 PRIVATE ${BINDINGS} ${OPENCV_PYTHON_BINDINGS_DIR} ${CMAKE_BINARY_DIR}
  ${OPENCV}/modules/core/include ${OPENCV}/modules/imgproc/include ${OPENCV}/modules/dnn/include
  ${SOURCES}/numpy/numpy/_core/include)
target_compile_definitions(cv2 PRIVATE __OPENCV_BUILD=1)
target_link_libraries(cv2 PRIVATE opencv_dnn opencv_imgproc opencv_core)

foreach(target cv2 libprotobuf)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
# Parsing the standard library would be half of the time that most files take.
foreach(target opencv_core opencv_imgproc opencv_dnn libprotobuf)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <chrono> <complex>
    <fstream> <functional> <iostream> <map> <memory> <mutex> <set> <sstream> <string>
    <unordered_map> <vector>)
  target_compile_definitions(${target} PRIVATE CV_EXPORTS=)
endforeach()

# Pillow

set(PILLOW ${SOURCES}/pillow/src)
set(THIRD_PARTY ${OPENCV}/3rdparty)
set(THIRD_PARTY_BUILD ${CMAKE_BINARY_DIR}/opencv/3rdparty)
file(STRINGS ${PILLOW}/PIL/_version.py PILLOW_VERSION REGEX "^__version__")
string(REGEX MATCH "\".*\"" PILLOW_VERSION ${PILLOW_VERSION})

file(GLOB IMAGING ${PILLOW}/libImaging/*.c)
set(MODES ${PILLOW}/libImaging/Mode.c)
add_extension(_imaging ${IMAGING} ${PILLOW}/_imaging.c ${PILLOW}/decode.c ${PILLOW}/display.c
  ${PILLOW}/encode.c ${PILLOW}/map.c ${PILLOW}/outline.c ${PILLOW}/path.c)
target_compile_definitions(_imaging PRIVATE HAVE_LIBJPEG HAVE_LIBZ PILLOW_VERSION=${PILLOW_VERSION})
# zlib itself is Pyodide's.
target_include_directories(_imaging PRIVATE ${THIRD_PARTY}/zlib ${THIRD_PARTY_BUILD}/zlib
  ${THIRD_PARTY}/libjpeg-turbo/src ${THIRD_PARTY_BUILD}/libjpeg-turbo)
target_link_libraries(_imaging PRIVATE libjpeg-turbo)

add_extension(_imagingmath ${PILLOW}/_imagingmath.c ${MODES})

add_extension(_webp ${PILLOW}/_webp.c ${MODES})
target_include_directories(_webp PRIVATE ${THIRD_PARTY}/libwebp/src)
target_link_libraries(_webp PRIVATE libwebp)

file(GLOB LCMS ${SOURCES}/lcms/src/*.c)
add_extension(_imagingcms ${PILLOW}/_imagingcms.c ${MODES} ${LCMS})
target_include_directories(_imagingcms PRIVATE ${SOURCES}/lcms/include)
target_compile_definitions(_imagingcms PRIVATE CMS_NO_PTHREADS)

set_options(ON FT_DISABLE_BROTLI FT_DISABLE_BZIP2 FT_DISABLE_HARFBUZZ FT_DISABLE_PNG FT_DISABLE_ZLIB)
add_subdirectory(${SOURCES}/freetype freetype EXCLUDE_FROM_ALL)
add_extension(_imagingft ${PILLOW}/_imagingft.c ${MODES})
target_link_libraries(_imagingft PRIVATE freetype)
