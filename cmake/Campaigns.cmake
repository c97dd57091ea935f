# What our own programs need for the headers in interop/ that serve campaigns: Eigen, and MPI if there is one.
find_package(Eigen3 REQUIRED NO_MODULE)
add_library(bitloom_campaigns INTERFACE)
target_link_libraries(bitloom_campaigns INTERFACE Eigen3::Eigen)
# The fit runs on the host, and nvcc warns about Eigen's device forms.
target_compile_definitions(bitloom_campaigns INTERFACE EIGEN_NO_CUDA)

if(BITLOOM_MPI)
  set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out MPI's C++ bindings")
  find_package(MPI COMPONENTS CXX)
endif()
if(BITLOOM_MPI AND MPI_CXX_FOUND)
  target_link_libraries(bitloom_campaigns INTERFACE MPI::MPI_CXX)
  target_compile_definitions(bitloom_campaigns INTERFACE BITLOOM_WITH_MPI)
  if(MPIEXEC_EXECUTABLE)
    # The number of ranks follows this.
    set(BITLOOM_MPIEXEC ${MPIEXEC_EXECUTABLE} ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
  endif()
  # Tests may run as root and on fewer cores than ranks, and stay on one machine. Open MPI does not free all it allocates.
  set(BITLOOM_MPI_ENVIRONMENT OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
                              OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
                              OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader ASAN_OPTIONS=detect_leaks=0)
endif()
