project_name: Example Platform
statuses: [To Do, In Progress, Parked, Done]
task_prefix: plat
