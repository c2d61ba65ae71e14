// The vault: a corridor along x, with the ice door, a pool, the barricade and the pit.
#ifndef ICE_DOOR_LEVEL_H
#define ICE_DOOR_LEVEL_H

#include "common.h"

#define HALF_WIDTH 0.75
#define GROUND 2.0
#define CEILING 5.25
#define START_X 1.5
#define GRATE_X 4.1
#define DOOR_X 4.75
#define BARRICADE_X 10.0
#define LEVER_X 12.7
#define PIT_START 13.5
#define PIT_END 20.0
#define PIT_BRIM 1.75
#define SPOUT_X 17.0
#define SPOUT_Y 2.4
#define EXIT_X 22.0
#define LEVEL_END 23.5
#define RAFT_LENGTH 2.0
#define TORCH_RADIUS 0.45
#define HEAT_TIME_SCALE 60.0

/// A body's `user_data`.
typedef enum Look { LOOK_STONE, LOOK_ICE, LOOK_CRATE, LOOK_RAFT } Look;

typedef struct Level {
    scoria_world world;
    scoria_body raft;
    scoria_emitter spout;
    scoria_shape flame; ///< What the torch reaches.
    scoria_sensor torch_sensor;
    scoria_heater torch_heater;
} Level;

/// @param threads  0 for one a processor.
Level level_create(uint32_t threads);

#endif
