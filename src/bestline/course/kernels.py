"""How the course's server starts a kernel. jupyter/jupyter_server_config.json names this class."""

from jupyter_server.services.kernels.kernelmanager import ServerKernelManager


class CourseKernelManager(ServerKernelManager):
    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = super().format_kernel_cmd(extra_arguments)
        if "ipykernel_launcher" in command:
            command.append("--ext=bestline.course.restart")
        return command
