// Plays the game as a person would: it looks, and then gives the same inputs.
#ifndef ICE_DOOR_SCRIPT_H
#define ICE_DOOR_SCRIPT_H

#include "game.h"

typedef enum Task {
    TASK_MELT_DOOR,
    TASK_LIGHT_BARRICADE,
    TASK_WAIT_FOR_FIRE,
    TASK_PULL_LEVER,
    TASK_WAIT_FOR_WATER,
    TASK_BOARD_RAFT,
    TASK_PADDLE,
    TASK_RUN_FOR_EXIT
} Task;

typedef struct Script {
    Task task;
    double seconds;         ///< At this task.
    double seconds_blocked; ///< For which it has tried to walk, and not got on.
} Script;

/// The input for the game's next step.
Input script_input(Script* script, const Game* game);

#endif
