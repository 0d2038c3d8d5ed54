# shellcheck shell=bash
# Works a window on a screen of its own. Pictures of it are left in the trial's folder.

start_screen() {
    install_missing imagemagick openbox xclip xdotool xvfb
    Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp 3>"${trial:?}/display" 2>"$trial/screen.log" &
    screen=$!
    trap 'kill "$screen"' EXIT
    await "a screen" test -s "$trial/display"
    DISPLAY=:$(<"$trial/display")
    export DISPLAY
    openbox &>>"$trial/screen.log" &
    # shellcheck disable=SC2034 # These are options for enter.
    on_screen=(--ro-bind /tmp/.X11-unix /tmp/.X11-unix --setenv DISPLAY "$DISPLAY")
}

screenshot() {
    import -window root "$trial/$1.png"
}

# await WHAT COMMAND... repeats the command until it succeeds.
await() {
    local end=$((SECONDS + 90))
    until "${@:2}" &>"$trial/await.log"; do
        if ((SECONDS > end)); then
            screenshot failure
            echo "Waited in vain for $1. The screen is in $trial/failure.png" >&2
            return 1
        fi
        sleep 0.3
    done
}

# await_window PATTERN gives the keyboard to the window whose title matches.
await_window() {
    await "the window $1" xdotool search --onlyvisible --name "$1" windowactivate --sync
    sleep 1
}

has_no_window() {
    ! xdotool search --onlyvisible --name 'Offset Lab$'
}

# The window's program is the last that was started in the background.
close_window() {
    xdotool key ctrl+q
    wait $!
    await "the window to close" has_no_window
}

# In the opening scene. The places are those of a maximised window, which every platform draws alike.
crash_and_drag() {
    xdotool key space ctrl+Home
    xdotool key --delay 100 --repeat 8 n
    sleep 2
    xdotool mousemove 1143 214 click 1 sleep 1
    xdotool mousemove 530 580 mousedown 1 sleep 0.3 mousemove 480 580 sleep 0.3 mousemove 438 580 sleep 0.3 mouseup 1 sleep 1
}

# expect_crash_and_drag FILE
expect_crash_and_drag() {
    grep 'do = "crash"' "$1"
    grep 'do = "move-bookmark"' "$1"
}

is_lesson_done() {
    xdotool key Next
    grep --quiet '^done=true' "$1"
}

# finish_lesson PROGRESS-FILE
finish_lesson() {
    await "the end of the lesson" is_lesson_done "$1"
    echo "A lesson was finished."
}
