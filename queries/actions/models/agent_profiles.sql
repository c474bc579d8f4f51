-- Each agent's settings at as-of, where no environment is named.
-- grain: an agent with a record

select * exclude (agent_environment)
from environment_profiles
where agent_environment = ''
