/* MPI's default error handler ends the job, so its calls need no checks. */
#include "solver/mpi/world.h"

#include "common/system/relay.h"

#include <mpi.h>
#include <sched.h>

enum { MOST_MESSAGE_BYTES = 1 << 30 }; /* MPI counts in an int */

/* Takes the next message off the front of a parcel. */
static parcel next_message(parcel *rest)
{
    const parcel message = {rest->bytes, MIN(rest->size, MOST_MESSAGE_BYTES), rest->rank};
    rest->size -= message.size;
    if (rest->size > 0) rest->bytes = (char *)rest->bytes + message.size;
    return message;
}

static int peer_of(parcel message)
{
    return message.size > 0 ? (int)message.rank : MPI_PROC_NULL;
}

/* MPICH's own waits spin. With more ranks than cores, that keeps the awaited rank from running. */
static void yield_until_done(MPI_Request request)
{
    int is_done;
    MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    while (!is_done) {
        sched_yield();
        MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    }
}

static void reduce(void *values, size_t count, MPI_Datatype type, MPI_Op operation)
{
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, values, (int)count, type, operation, MPI_COMM_WORLD, &request);
    yield_until_done(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void exchange(parcel out, parcel in)
{
    while (out.size > 0 || in.size > 0) {
        const parcel sent = next_message(&out), received = next_message(&in);
        MPI_Request receiving, sending;
        MPI_Irecv(received.bytes, (int)received.size, MPI_BYTE, peer_of(received), 0,
                  MPI_COMM_WORLD, &receiving);
        MPI_Isend(sent.bytes, (int)sent.size, MPI_BYTE, peer_of(sent), 0, MPI_COMM_WORLD, &sending);
        yield_until_done(receiving);
        yield_until_done(sending);
        MPI_Wait(&receiving, MPI_STATUS_IGNORE);
        MPI_Wait(&sending, MPI_STATUS_IGNORE);
    }
}

static uint64_t total(uint64_t value)
{
    reduce(&value, 1, MPI_UINT64_T, MPI_SUM);
    return value;
}

static void add_up(uint32_t *values, size_t count)
{
    reduce(values, count, MPI_UINT32_T, MPI_SUM);
}

static double least(double value)
{
    reduce(&value, 1, MPI_DOUBLE, MPI_MIN);
    return value;
}

team world_team(void)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    return (team){(uint32_t)rank, (uint32_t)ranks, exchange, total, add_up};
}

static uint32_t ranks_on_this_machine(void)
{
    MPI_Comm machine;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    return (uint32_t)ranks;
}

uint32_t world_cores(void)
{
    const uint32_t fair_share = MAX(machine_cores_online() / ranks_on_this_machine(), 1);
    const uint32_t bound = relay_threads(0);
    return (uint32_t)least(MIN(fair_share, bound));
}

/* The ranks on one machine share its cores and memory, and all ranks then adopt the least that any
 * has, so that they make the same schedule and reach the same verdict. */
bool world_check(sieve_options *options, error *err)
{
    const uint32_t cores = world_cores();
    options->threads = (uint32_t)least(options->threads ? options->threads : cores);
    options->memory = least(machine_memory() / ranks_on_this_machine());

    /* Kernels lay row2 out differently, so unlike processors must be told to use the same one. */
    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    const double layers = k ? k->batch_layers : 0;
    const double fewest = least(layers), most = -least(-layers);
    if (fewest != most)
        return FAIL(err, "the ranks' processors differ; choose a --kernel that all of them have");
    return k &&
           (sieve_check(options, err) || FAIL_IN(err, "on each of %u ranks", options->team->ranks));
}
