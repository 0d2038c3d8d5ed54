# Compiles the typefaces in, from the files of Debian's fonts-inter and fonts-dejavu-core or from OFFSETLAB_FONT_DIR.
set(OFFSETLAB_FONT_DIR /usr/share/fonts CACHE PATH "A folder that has Inter and DejaVu somewhere in it")

set(faces Inter-Regular.otf Inter-Italic.otf Inter-Medium.otf Inter-SemiBold.otf Inter-Bold.otf DejaVuSansMono-Bold.ttf)
# Qt for WebAssembly has these two already.
if(NOT EMSCRIPTEN)
    list(APPEND faces DejaVuSans.ttf DejaVuSansMono.ttf)
endif()

set(face_files "")
foreach(face IN LISTS faces)
    file(GLOB_RECURSE found ${OFFSETLAB_FONT_DIR}/${face})
    if(NOT found)
        message(WARNING "${face} is not in OFFSETLAB_FONT_DIR, so the window will draw with one of the system's fonts.")
        continue()
    endif()
    list(GET found 0 file)
    set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${face})
    list(APPEND face_files ${file})
endforeach()

if(face_files)
    # Compressed ones would have to be unpacked at every start.
    qt_add_resources(ui_text typefaces PREFIX /typefaces FILES ${face_files} OPTIONS --no-compress)
endif()
