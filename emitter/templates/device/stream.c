/* A loop in blocks. In each step the device computes one block in one of two buffers, while the host
 * empties the other of the block before, and fills it with the block after. */
enum { HOLE_STREAM_BEFORE = -1, HOLE_STREAM_NOW, HOLE_STREAM_AFTER };
enum {
    HOLE_STREAM_IN = 1,    /* its old values are needed */
    HOLE_STREAM_OUT = 2,   /* it is written */
    HOLE_STREAM_WHOLE = 4, /* it does not go by blocks, but through the table */
    HOLE_STREAM_INDEX = 8  /* the host may read it to find a packet */
};

typedef struct {
    HOLE_DEVICE_address from, to;
    int use;
} HOLE_STREAM_area;

/* Iteration i touches the elements from stride * i + reach[0] to stride * i + reach[1], and writes
 * those of reach[2] and reach[3]. Only those from `first` to `last` exist. */
typedef struct {
    HOLE_DEVICE_address array; /* 0 for packets, which lie in `staging` */
    long size, first, last, stride, reach[4];
    int use;
    char *buffers[2], *staging;
} HOLE_STREAM_channel;

typedef struct {
    long low, high, length, blocks, step;
    int device, area_count, channel_count;
    HOLE_STREAM_area areas[HOLE_PARTS];
    HOLE_STREAM_channel channels[HOLE_PARTS];
} HOLE_STREAM_state;

HOLE_DEVICE_FUNCTION int HOLE_STREAM_begin(HOLE_STREAM_state *stream, long low, long high)
{
    stream->low = low, stream->high = high;
    stream->area_count = stream->channel_count = 0;
    return low <= high;
}

/* Each array has buffers of its own, so a write through one name would not show through another. */
HOLE_DEVICE_FUNCTION int HOLE_STREAM_add_area(HOLE_STREAM_state *stream, HOLE_DEVICE_address from,
    HOLE_DEVICE_address to, int use)
{
    HOLE_STREAM_area *area = stream->areas;
    for (; area < stream->areas + stream->area_count; area++)
        if (from < area->to && area->from < to && ((use | area->use) & HOLE_STREAM_OUT) &&
            !(use & area->use & HOLE_STREAM_WHOLE))
            return 0;
    area->from = from, area->to = to, area->use = use;
    stream->area_count++;
    return from < to;
}

HOLE_DEVICE_FUNCTION int HOLE_STREAM_add_channel(HOLE_STREAM_state *stream, HOLE_DEVICE_address array, long size,
    long first, long last, int use, long stride, long least, long most, long least_written, long most_written)
{
    HOLE_STREAM_channel *const channel = &stream->channels[stream->channel_count++];
    channel->array = array, channel->size = size, channel->first = first, channel->last = last;
    channel->use = use, channel->stride = stride;
    channel->reach[0] = least, channel->reach[1] = most;
    channel->reach[2] = least_written, channel->reach[3] = most_written;
    channel->buffers[0] = channel->buffers[1] = channel->staging = 0;
    return size > 0;
}

HOLE_DEVICE_FUNCTION int HOLE_STREAM_packet(HOLE_STREAM_state *stream, __SIZE_TYPE__ size, int use)
{
    return HOLE_STREAM_add_channel(stream, 0, (long)size, stream->low, stream->high, use, 1, 0, 0, 0, 0);
}

/* The first and last index of the block BEFORE, NOW or AFTER. It is empty if there is no such. */
HOLE_DEVICE_FUNCTION long HOLE_STREAM_first(const HOLE_STREAM_state *stream, int which)
{
    return stream->low + (stream->step + which) * stream->length;
}

HOLE_DEVICE_FUNCTION long HOLE_STREAM_last(const HOLE_STREAM_state *stream, int which)
{
    const long first = HOLE_STREAM_first(stream, which);
    return first < stream->low ? first - 1 : HOLE_DEVICE_LEAST(first + stream->length - 1, stream->high);
}

/* The first element that the iterations touch, or else write, and how many there are. */
HOLE_DEVICE_FUNCTION long HOLE_STREAM_span(const HOLE_STREAM_channel *channel, long first, long last,
    int is_written, long *count)
{
    const long a = channel->stride * first, b = channel->stride * last;
    const long from = HOLE_DEVICE_MOST(HOLE_DEVICE_LEAST(a, b) + channel->reach[2 * is_written], channel->first);
    const long to = HOLE_DEVICE_LEAST(HOLE_DEVICE_MOST(a, b) + channel->reach[2 * is_written + 1], channel->last);
    *count = first <= last && from <= to ? to - from + 1 : 0;
    return from;
}

/* With transfers that take D in all, a computation of C, and K for each launch, N blocks take
 * D/N + max(C/N + K, D/N) * (N - 1) + C/N + K. A block must also keep the device's threads busy. */
HOLE_DEVICE_FUNCTION long HOLE_STREAM_best_count(const HOLE_STREAM_state *stream, double work, double width)
{
    const double bytes_a_second = 12e9, operations_a_second = 2e11, call = 10e-6, threads = 16384;
    const double compute = work / operations_a_second, trips = (double)(stream->high - stream->low + 1);
    double transfer = 0, launch = call, least = 0;
    long count, best = 1;
    int i;
    for (i = 0; i < stream->channel_count; i++) {
        const HOLE_STREAM_channel *const channel = &stream->channels[i];
        const int ways = !!(channel->use & HOLE_STREAM_IN) + !!(channel->use & HOLE_STREAM_OUT);
        HOLE_STREAM_span(channel, stream->low, stream->high, 0, &count);
        transfer += ways * (double)count * (double)channel->size / bytes_a_second;
        launch += ways * call;
    }
    for (count = 1; count <= 1024 && (double)count * threads <= trips * width; count++) {
        const double n = (double)count, moving = transfer / n, running = compute / n + launch;
        const double seconds = moving + (running > moving ? running : moving) * (n - 1) + running;
        if (count == 1 || seconds < least)
            least = seconds, best = count;
    }
    return best;
}

HOLE_DEVICE_FUNCTION void HOLE_STREAM_end(HOLE_STREAM_state *stream)
{
    int i, side;
    for (i = 0; i < stream->channel_count; i++) {
        for (side = 0; side < 2; side++)
            if (stream->channels[i].buffers[side])
                HOLE_DEVICE_free(stream->channels[i].buffers[side], stream->device);
        __builtin_free(stream->channels[i].staging);
    }
}

HOLE_DEVICE_FUNCTION int HOLE_STREAM_allocate(const HOLE_STREAM_state *stream, HOLE_STREAM_channel *channel)
{
    const long widest = __builtin_labs(channel->stride) * (stream->length - 1) + channel->reach[1] -
                        channel->reach[0] + 1;
    const long count = HOLE_DEVICE_LEAST(widest, channel->last - channel->first + 1);
    const __SIZE_TYPE__ bytes = (__SIZE_TYPE__)(HOLE_DEVICE_MOST(count, 1) * channel->size);
    int side;
    for (side = 0; side < 2 && side < stream->blocks; side++) {
        channel->buffers[side] = (char *)HOLE_DEVICE_allocate(bytes, stream->device);
        if (!channel->buffers[side])
            return 0;
    }
    channel->staging = channel->array ? 0 : (char *)__builtin_malloc(bytes);
    return channel->array || channel->staging;
}

/* With 0 for `blocks` it chooses, and declines if one is best. To the table, a stream is host code. */
HOLE_DEVICE_FUNCTION int HOLE_STREAM_start(HOLE_STREAM_state *stream, long blocks, double work, double width)
{
    const long count = blocks ? blocks : HOLE_STREAM_best_count(stream, work, width);
    int i, is_well = 1;
    if (!blocks && count == 1)
        return 0;
    stream->length = (stream->high - stream->low) / count + 1;
    stream->blocks = (stream->high - stream->low) / stream->length + 1;
    stream->step = -2;
    stream->device = HOLE_DEVICE_state.number;
    for (i = 0; i < stream->area_count; i++) {
        const HOLE_STREAM_area *const area = &stream->areas[i];
        if (!(area->use & HOLE_STREAM_WHOLE) || (area->use & HOLE_STREAM_INDEX))
            HOLE_DEVICE_ask(area->from, area->to, !!(area->use & HOLE_STREAM_OUT));
    }
    for (i = 0; i < stream->channel_count && is_well; i++)
        is_well = HOLE_DEVICE_state.is_open && HOLE_STREAM_allocate(stream, &stream->channels[i]);
    if (!is_well)
        HOLE_STREAM_end(stream);
    return is_well;
}

/* The first step only sends, and the last only receives. */
HOLE_DEVICE_FUNCTION int HOLE_STREAM_next(HOLE_STREAM_state *stream)
{
    if (++stream->step <= stream->blocks)
        return 1;
    HOLE_STREAM_end(stream);
    return 0;
}

/* Where element 0 would lie, for the block that is computed now. */
HOLE_DEVICE_FUNCTION void *HOLE_STREAM_origin(const HOLE_STREAM_state *stream, int number)
{
    const HOLE_STREAM_channel *const channel = &stream->channels[number];
    long count;
    const long from = HOLE_STREAM_span(channel, HOLE_STREAM_first(stream, HOLE_STREAM_NOW),
                                       HOLE_STREAM_last(stream, HOLE_STREAM_NOW), 0, &count);
    return (void *)((HOLE_DEVICE_address)channel->buffers[stream->step & 1] -
                    (HOLE_DEVICE_address)(from * channel->size));
}

/* Where the host keeps a packet of the block BEFORE or AFTER. */
HOLE_DEVICE_FUNCTION void *HOLE_STREAM_slot(const HOLE_STREAM_state *stream, int number, int which, long index)
{
    const HOLE_STREAM_channel *const channel = &stream->channels[number];
    return channel->staging + (index - HOLE_STREAM_first(stream, which)) * channel->size;
}

/* Receives the block BEFORE, or sends the block AFTER. */
HOLE_DEVICE_FUNCTION void HOLE_STREAM_move(const HOLE_STREAM_state *stream, int which)
{
    const long first = HOLE_STREAM_first(stream, which), last = HOLE_STREAM_last(stream, which);
    const int is_return = which == HOLE_STREAM_BEFORE;
    int i;
    for (i = 0; i < stream->channel_count; i++) {
        const HOLE_STREAM_channel *const channel = &stream->channels[i];
        char *const buffer = channel->buffers[(stream->step + which) & 1];
        long count;
        const long origin = HOLE_STREAM_span(channel, first, last, 0, &count);
        const long from = HOLE_STREAM_span(channel, first, last, is_return, &count);
        const __SIZE_TYPE__ bytes = (__SIZE_TYPE__)(count * channel->size);
        void *const host = channel->array ? (void *)(channel->array + (HOLE_DEVICE_address)(from * channel->size))
                                          : channel->staging;
        if (!count || !(channel->use & (is_return ? HOLE_STREAM_OUT : HOLE_STREAM_IN)))
            continue;
        if (is_return ? HOLE_DEVICE_copy(host, buffer, bytes, 0, (__SIZE_TYPE__)((from - origin) * channel->size),
                                         HOLE_DEVICE_host(), stream->device)
                      : HOLE_DEVICE_copy(buffer, host, bytes, 0, 0, stream->device, HOLE_DEVICE_host()))
            __builtin_trap(); /* as OpenMP stops if a map fails: the loop is half done */
    }
}

#define HOLE_STREAM_uses(stream, array, first, last, use) \
    HOLE_STREAM_add_area(stream, HOLE_DEVICE_BYTES(array, first, last), use)
#define HOLE_STREAM_window(stream, array, first, last, use, stride, least, most, least_written, most_written) \
    HOLE_STREAM_add_channel(stream, (HOLE_DEVICE_address)(array), (long)sizeof *(array), first, last, use, \
                            stride, least, most, least_written, most_written)
#define HOLE_STREAM_EACH(index, stream, which) \
    for (index = HOLE_STREAM_first(stream, which); index <= HOLE_STREAM_last(stream, which); index++)
#define HOLE_STREAM_pack(stream, number, index, place) \
    __builtin_memcpy(HOLE_STREAM_slot(stream, number, HOLE_STREAM_AFTER, index), &(place), sizeof(place))
#define HOLE_STREAM_unpack(stream, number, index, place) \
    __builtin_memcpy((void *)&(place), HOLE_STREAM_slot(stream, number, HOLE_STREAM_BEFORE, index), sizeof(place))
