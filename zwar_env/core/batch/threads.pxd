# The system's threads: Windows' own, or else POSIX's.

cdef extern from * nogil:
    """
    #ifdef _WIN32
    #define WIN32_LEAN_AND_MEAN
    #include <windows.h>
    #include <process.h>
    typedef SRWLOCK zwar_lock;
    typedef CONDITION_VARIABLE zwar_signal;
    typedef struct { void (*work)(void *); void *argument; HANDLE handle; } zwar_thread;
    #define zwar_process() ((long)GetCurrentProcessId())
    #define zwar_make_lock InitializeSRWLock
    #define zwar_make_signal InitializeConditionVariable
    #define zwar_drop_lock(lock) ((void)0)
    #define zwar_drop_signal(signal) ((void)0)
    #define zwar_acquire AcquireSRWLockExclusive
    #define zwar_release ReleaseSRWLockExclusive
    #define zwar_wait(signal, lock) SleepConditionVariableSRW(signal, lock, INFINITE, 0)
    #define zwar_wake_all WakeAllConditionVariable
    static unsigned __stdcall zwar_run(void *own) {
        ((zwar_thread *)own)->work(((zwar_thread *)own)->argument);
        return 0;
    }
    static int zwar_start(zwar_thread *thread, size_t stack) {
        thread->handle = (HANDLE)_beginthreadex(
            NULL, (unsigned)stack, zwar_run, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        return thread->handle != NULL;
    }
    #define zwar_join(thread) (WaitForSingleObject((thread)->handle, INFINITE), CloseHandle((thread)->handle))
    #else
    #include <pthread.h>
    #include <unistd.h>
    typedef pthread_mutex_t zwar_lock;
    typedef pthread_cond_t zwar_signal;
    typedef struct { void (*work)(void *); void *argument; pthread_t handle; } zwar_thread;
    #define zwar_process getpid
    #define zwar_make_lock(lock) pthread_mutex_init(lock, NULL)
    #define zwar_make_signal(signal) pthread_cond_init(signal, NULL)
    #define zwar_drop_lock pthread_mutex_destroy
    #define zwar_drop_signal pthread_cond_destroy
    #define zwar_acquire pthread_mutex_lock
    #define zwar_release pthread_mutex_unlock
    #define zwar_wait pthread_cond_wait
    #define zwar_wake_all pthread_cond_broadcast
    static void *zwar_run(void *own) {
        ((zwar_thread *)own)->work(((zwar_thread *)own)->argument);
        return NULL;
    }
    static int zwar_start(zwar_thread *thread, size_t stack) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, stack);
        int failure = pthread_create(&thread->handle, &attributes, zwar_run, thread);
        pthread_attr_destroy(&attributes);
        return !failure;
    }
    #define zwar_join(thread) pthread_join((thread)->handle, NULL)
    #endif
    """
    ctypedef struct Lock "zwar_lock":
        pass
    ctypedef struct Signal "zwar_signal":  # a condition variable
        pass
    ctypedef struct Thread "zwar_thread":
        void (*work)(void* argument) noexcept nogil
        void* argument

    long process_id "zwar_process"()
    void make_lock "zwar_make_lock"(Lock* lock)
    void make_signal "zwar_make_signal"(Signal* signal)
    void drop_lock "zwar_drop_lock"(Lock* lock)
    void drop_signal "zwar_drop_signal"(Signal* signal)
    void acquire "zwar_acquire"(Lock* lock)
    void release "zwar_release"(Lock* lock)
    void wait_for "zwar_wait"(Signal* signal, Lock* lock)
    void wake_all "zwar_wake_all"(Signal* signal)
    bint start_thread "zwar_start"(Thread* thread, size_t stack_bytes)  # whether the system granted it
    void join "zwar_join"(Thread* thread)
